using System;
using System.Runtime.InteropServices;

namespace Riposte
{
    /// <summary>All that a glTF file holds. It lasts as long as its art.</summary>
    public sealed unsafe class Model
    {
        readonly Art art;
        readonly ArtModel* model;

        internal Model(Art art, ArtModel* model)
        {
            this.art = art;
            this.model = model;
        }

        public ReadOnlySpan<ArtVertex> Vertices =>
            new ReadOnlySpan<ArtVertex>(Raw->VerticesPointer, (int)Raw->VertexCount);

        public ReadOnlySpan<uint> Indices =>
            new ReadOnlySpan<uint>(Raw->IndicesPointer, (int)Raw->IndexCount);

        public ReadOnlySpan<ArtPart> Parts =>
            new ReadOnlySpan<ArtPart>(Raw->PartsPointer, (int)Raw->PartCount);

        public ReadOnlySpan<ArtMaterial> Materials =>
            new ReadOnlySpan<ArtMaterial>(Raw->MaterialsPointer, (int)Raw->MaterialCount);

        public ReadOnlySpan<ArtImage> Images =>
            new ReadOnlySpan<ArtImage>(Raw->ImagesPointer, (int)Raw->ImageCount);

        public ReadOnlySpan<ArtMorph> Morphs =>
            new ReadOnlySpan<ArtMorph>(Raw->MorphsPointer, (int)Raw->MorphCount);

        public ReadOnlySpan<ArtBone> Bones =>
            new ReadOnlySpan<ArtBone>(Raw->BonesPointer, (int)Raw->BoneCount);

        public ReadOnlySpan<ArtJoint> Joints =>
            new ReadOnlySpan<ArtJoint>(Raw->JointsPointer, (int)Raw->JointCount);

        public ReadOnlySpan<ArtClip> Clips =>
            new ReadOnlySpan<ArtClip>(Raw->ClipsPointer, (int)Raw->ClipCount);

        internal ArtModel* Raw
        {
            get
            {
                art.ThrowIfDisposed();
                return model;
            }
        }

        /// <summary>The index of a clip, or Constants.AtRest.</summary>
        public int FindClip(string name)
        {
            using (var text = new NativeText(name))
                return Native.rp_art_find_clip(Raw, text.Pointer);
        }

        /// <summary>One for each bone, in the model's space.</summary>
        public int GetPose(int clip, float seconds, Span<Matrix4> items)
        {
            fixed (Matrix4* first = &MemoryMarshal.GetReference(items))
                return (int)Native.rp_art_pose(
                    Raw, clip, seconds, first, (UIntPtr)items.Length);
        }

        /// <summary>One for each joint, from a vertex to the model's space.</summary>
        public int GetSkinning(int clip, float seconds, Span<Matrix4> items)
        {
            fixed (Matrix4* first = &MemoryMarshal.GetReference(items))
                return (int)Native.rp_art_skinning(
                    Raw, clip, seconds, first, (UIntPtr)items.Length);
        }

        /// <summary>One for each morph.</summary>
        public int GetMorphWeights(int clip, float seconds, Span<float> items)
        {
            fixed (float* first = &MemoryMarshal.GetReference(items))
                return (int)Native.rp_art_morph_weights(
                    Raw, clip, seconds, first, (UIntPtr)items.Length);
        }
    }

    public unsafe partial struct ArtPart
    {
        public ReadOnlySpan<ArtOffset> Offsets =>
            new ReadOnlySpan<ArtOffset>(OffsetsPointer, (int)(MorphCount * VertexCount));
    }

    public unsafe partial struct ArtImage
    {
        public ReadOnlySpan<byte> Bytes => new ReadOnlySpan<byte>(BytesPointer, (int)Size);
    }

    public unsafe partial struct ArtTexture
    {
        public ArtImage? Image => ImagePointer == null ? (ArtImage?)null : *ImagePointer;
    }
}
