using System;
using System.Runtime.InteropServices;

namespace Riposte
{
    /// <summary>Files that say how a game looks and sounds, by their paths in its folder. All that
    /// it gives lasts until it is disposed of.</summary>
    public sealed unsafe class Art : NativeObject
    {
        public Art(Context context = null)
            : base(Native.rp_art_create(context?.Handle ?? IntPtr.Zero))
        {
        }

        internal Art(IntPtr created) : base(created)
        {
        }

        public Result Status => Native.rp_art_status(Handle);

        /// <summary>Copies a file in, in the place of one with the same path.</summary>
        public void Add(string path, ReadOnlySpan<byte> bytes)
        {
            using (var text = new NativeText(path))
            fixed (byte* first = &MemoryMarshal.GetReference(bytes))
                Sdk.Require(Native.rp_art_add(Handle, text.Pointer, first, (UIntPtr)bytes.Length));
        }

        public bool TryGetFile(string path, out ReadOnlySpan<byte> bytes)
        {
            UIntPtr size = UIntPtr.Zero;
            using (var text = new NativeText(path))
            {
                void* first = Native.rp_art_file(Handle, text.Pointer, &size);
                bytes = new ReadOnlySpan<byte>(first, (int)size);
                return first != null;
            }
        }

        /// <summary>Each mistake once, as "file:line:column: cause"; then null.</summary>
        public string NextProblem()
        {
            var problem = new Utf8(Native.rp_art_next_problem(Handle));
            return problem.IsEmpty ? null : problem.ToString();
        }

        /// <summary>Absent if there is no such file, or after a problem with its syntax.</summary>
        public Datum ReadJson(string path)
        {
            using (var text = new NativeText(path))
                return new Datum(this, Native.rp_art_json(Handle, text.Pointer));
        }

        /// <summary>Reads a .gltf or .glb file. Null after a problem.</summary>
        public Model OpenModel(string path)
        {
            using (var text = new NativeText(path))
            {
                ArtModel* model = Native.rp_art_open_model(Handle, text.Pointer, IntPtr.Zero);
                return model == null ? null : new Model(this, model);
            }
        }

        /// <summary>By its folder, such as "art/cutscenes/opening". Null after a problem.</summary>
        public CutscenePlayer OpenCutscene(string folder)
        {
            using (var text = new NativeText(folder))
            {
                Cutscene* cutscene = Native.rp_art_open_cutscene(Handle, text.Pointer);
                return cutscene == null ? null : new CutscenePlayer(this, cutscene);
            }
        }

        /// <summary>A line's sound, track and subtitle. Null stands for the default.</summary>
        public LineArt GetLine(string line, string voice = null, string subtitles = null,
                               string fallback = null)
        {
            using (var name = new NativeText(line))
            using (var given = new NativeLanguages(voice, subtitles, fallback))
            {
                Languages languages = given.View;
                var found = default(LineArt);
                Sdk.Require(Native.rp_art_line(Handle, name.Pointer, &languages, &found));
                return found;
            }
        }

        /// <summary>A face with no client. The two paths take the place of the direction's.</summary>
        public FaceInfo GetFace(FaceDirection direction, string face = null, string track = null)
        {
            using (var facePath = new NativeText(face))
            using (var trackPath = new NativeText(track))
            {
                direction.Size = (UIntPtr)sizeof(FaceDirection);
                direction.Face = facePath.View;
                direction.Track = trackPath.View;
                var info = default(FaceInfo);
                Sdk.Require(Native.rp_art_face(Handle, &direction, &info));
                return info;
            }
        }

        /// <summary>Returns how many the description has; null is the built-in one.</summary>
        public int GetFaceMorphs(string face, FaceInfo info, Span<MorphWeight> items)
        {
            using (var path = new NativeText(face))
            fixed (MorphWeight* first = &MemoryMarshal.GetReference(items))
                return (int)Native.rp_art_face_morphs(Handle, path.Pointer, &info, first,
                                                      (UIntPtr)items.Length);
        }

        internal override void Destroy(IntPtr owned) => Native.rp_art_destroy(owned);
    }
}
