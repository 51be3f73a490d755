using System;

namespace Riposte
{
    /// <summary>Evaluates a cutscene at any time. It lasts as long as its art.</summary>
    public sealed unsafe class CutscenePlayer
    {
        readonly Art art;
        readonly Cutscene* cutscene;

        internal CutscenePlayer(Art art, Cutscene* cutscene)
        {
            this.art = art;
            this.cutscene = cutscene;
        }

        /// <summary>These three are as in Client.SetLanguages. Null is the default.</summary>
        public string Voice { get; set; }
        public string Subtitles { get; set; }
        public string Fallback { get; set; }

        public Cutscene Contents => *Raw;

        Cutscene* Raw
        {
            get
            {
                art.ThrowIfDisposed();
                return cutscene;
            }
        }

        /// <summary>Null if the role has none.</summary>
        public Model GetModel(int role)
        {
            ArtModel* model = Raw->Roles[role].ModelPointer;
            return model == null ? null : new Model(art, model);
        }

        /// <summary>The frame's lists last until the next call.</summary>
        public CutsceneFrame Evaluate(CutsceneTime time)
        {
            using (var languages = new NativeLanguages(Voice, Subtitles, Fallback))
            {
                time = Completed(time, languages.View);
                var frame = default(CutsceneFrame);
                Sdk.Require(Native.rp_cutscene_evaluate(Raw, &time, &frame));
                return frame;
            }
        }

        /// <summary>Reads a cut's motions and lines ahead of need.</summary>
        public void LoadCut(uint cut)
        {
            using (var languages = new NativeLanguages(Voice, Subtitles, Fallback))
            {
                CutsceneTime time = Completed(default(CutsceneTime), languages.View);
                Sdk.Require(Native.rp_cutscene_load_cut(Raw, cut, &time));
            }
        }

        static CutsceneTime Completed(CutsceneTime time, Languages languages)
        {
            time.Size = (UIntPtr)sizeof(CutsceneTime);
            time.VoiceLanguage = languages.Voice;
            time.SubtitleLanguage = languages.Subtitles;
            time.FallbackLanguage = languages.Fallback;
            return time;
        }
    }

    public unsafe partial struct Cutscene
    {
        public ReadOnlySpan<CutsceneRole> Roles =>
            new ReadOnlySpan<CutsceneRole>(RolesPointer, (int)RoleCount);

        public ReadOnlySpan<CutsceneCut> Cuts =>
            new ReadOnlySpan<CutsceneCut>(CutsPointer, (int)CutCount);

        public ReadOnlySpan<CutsceneGameplay> Events =>
            new ReadOnlySpan<CutsceneGameplay>(EventsPointer, (int)EventCount);
    }

    public unsafe partial struct CutsceneFrame
    {
        public ReadOnlySpan<CutscenePose> Poses =>
            new ReadOnlySpan<CutscenePose>(PosesPointer, (int)PoseCount);

        public ReadOnlySpan<CutsceneParameter> Parameters =>
            new ReadOnlySpan<CutsceneParameter>(ParametersPointer, (int)ParameterCount);

        public ReadOnlySpan<CutsceneLight> Lights =>
            new ReadOnlySpan<CutsceneLight>(LightsPointer, (int)LightCount);

        public ReadOnlySpan<CutsceneSpan> Spans =>
            new ReadOnlySpan<CutsceneSpan>(SpansPointer, (int)SpanCount);
    }

    public unsafe partial struct CutscenePose
    {
        public ReadOnlySpan<Matrix4> Bones =>
            new ReadOnlySpan<Matrix4>(BonesPointer, (int)BoneCount);

        public ReadOnlySpan<Matrix4> Skinning =>
            new ReadOnlySpan<Matrix4>(SkinningPointer, (int)JointCount);

        public ReadOnlySpan<float> MorphWeights =>
            new ReadOnlySpan<float>(MorphWeightsPointer, (int)MorphCount);
    }
}
