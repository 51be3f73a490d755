// Against the sample game, in which bots fight and every player is a mage.
using System;
using System.Diagnostics;
using System.Threading;
using Riposte;

static class PlayTests
{
    const int PatienceSeconds = 60;

    // All that a frontend does in a frame.
    sealed class Frontend : IDisposable
    {
        public readonly Client Client = new Client("añá", keepsModels: true);
        public readonly int[] Events = new int[64];
        public readonly int[] Activations = new int[8];
        public int Actors;
        public int Matrices;
        public int Projectiles;
        public int Letters;
        public string Heard;

        readonly Stopwatch clock = Stopwatch.StartNew();
        ActorInfo[] actors = new ActorInfo[64];
        Matrix4[] matrices = new Matrix4[256];
        ProjectileInfo[] projectiles = new ProjectileInfo[256];
        AbilityInfo[] abilities = new AbilityInfo[256];
        EffectInfo[] effects = new EffectInfo[64];
        PlayerInfo[] players = new PlayerInfo[64];
        DebrisInfo[] debris = new DebrisInfo[8192];
        int frame;

        public Frontend()
        {
            Client.Join(address: Check.Address);
            Await(() => Client.Body != ActorId.None);
        }

        public void Dispose() => Client.Dispose();

        public void Await(Func<bool> isDone)
        {
            while (!isDone())
            {
                Check.That(clock.Elapsed.TotalSeconds < PatienceSeconds);
                Update();
            }
        }

        public void Frame()
        {
            frame++;
            Client.SetInput(new ClientInput { Forward = 1, Yaw = frame * 0.02f });
            if (frame % 20 == 0)
            {
                Id button = Client.Find(Kind.Button, frame % 40 == 0 ? "shoot" : "jump");
                Client.Press(button);
                Client.Release(button);
            }
            Update();
            Draw();
        }

        void Update()
        {
            Thread.Sleep(16);
            Client.Update(clock.Elapsed.TotalSeconds);
            while (Client.Poll(out ClientEvent happened))
            {
                Events[(int)happened.Kind]++;
                if (happened.Kind == EventKind.Activation)
                    Activations[(int)happened.Activation.Phase]++;
                if (happened.Kind == EventKind.Cue)
                    Letters += Client.GetName(happened.Cue.Tag).Length;
                if (happened.Kind == EventKind.Message)
                    Heard = happened.Message.Bytes.ToString();
            }
        }

        void Draw()
        {
            Client.TryGetCameraAnchor(out Vector camera);
            Client.Pose(new PosingOptions { Camera = camera });
            foreach (ActorInfo actor in Client.GetActors(ref actors))
            {
                Actors++;
                Client.Trace(camera, actor.Position.ToUnity().ToRiposte(), 0.1f);
                Client.GetEffects(actor.Id, ref effects);
                foreach (Matrix4 matrix in Client.GetSkinning(actor.Id, ref matrices))
                    Matrices += matrix.ToUnity()[15] == 1 ? 1 : 0;
            }
            Projectiles += Client.GetProjectiles(ref projectiles).Length;
            Client.GetAbilities(ref abilities);
            Client.GetPlayers(ref players);
            Client.GetDebris(ref debris);
            Letters += Client.GetMatch().Game.Bytes.Length;
            Client.TryGetActor((ActorId)uint.MaxValue, out _);
        }
    }

    public static void AFrameMakesNoGarbage()
    {
        const int Frames = 600;
        using (var frontend = new Frontend())
        {
            Id[] tags = null;
            foreach (Id tag in frontend.Client.GetIds(Kind.Tag, ref tags))
                frontend.Client.GetName(tag);

            // The runtime allocates as it first compiles a method.
            for (int frame = 0; frame < 60; frame++)
                frontend.Frame();
            Array.Clear(frontend.Events, 0, frontend.Events.Length);
            Array.Clear(frontend.Activations, 0, frontend.Activations.Length);
            frontend.Actors = frontend.Matrices = frontend.Projectiles = 0;

            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 0; frame < Frames; frame++)
                frontend.Frame();
            long garbage = GC.GetAllocatedBytesForCurrentThread() - before;

            // The counter must notice even the smallest object.
            GC.KeepAlive(new object());
            Check.That(GC.GetAllocatedBytesForCurrentThread() - before > garbage);

            Console.WriteLine($"{garbage} bytes in {Frames} frames, with " +
                              $"{System.Linq.Enumerable.Sum(frontend.Events)} events, " +
                              $"{frontend.Actors} actors and {frontend.Matrices} matrices");
            Check.Equal(garbage, 0L);
            Check.That(frontend.Activations[(int)ActivationPhase.Confirmed] > 0);
            Check.That(frontend.Events[(int)EventKind.Cue] > 0 && frontend.Projectiles > 0);
            Check.That(frontend.Actors > 2 * Frames && frontend.Matrices > 10 * frontend.Actors);
        }
    }

    public static void QueriesGiveWhatTheGamesFilesSay()
    {
        using (var frontend = new Frontend())
        {
            Client client = frontend.Client;
            ActorInfo own = client.GetActor(client.Body);
            Check.That(own.IsOwn);
            Check.Equal(client.GetName(own.Pawn), "mage");
            Check.Equal(own.MaxHealth, 110f);
            Check.Equal(own.Weight, 80f);
            Check.Equal(client.GetMatch().Game.ToString(), "arena");
            Check.Fails(Result.UnknownId, "\"jump\"", () => client.Find(Kind.Button, "jumo"));

            PlayerInfo[] players = new PlayerInfo[1];
            int count = client.GetPlayers(players);
            Check.That(count > 1);
            Check.Equal(client.GetPlayers(ref players).Length, count);
            Check.Equal(Array.Find(players, player => player.Id == client.Player).Name, "añá");

            client.Send(client.GetMatch().ChatToAll, "olá");
            frontend.Await(() => frontend.Heard == "olá");
        }
    }

    public static void PassingTheMemoryLimitThrows()
    {
        using (var context = new Context(memoryLimit: 1 << 20))
        using (var client = new Client(context: context))
        {
            Check.Fails(Result.Memory, "rp_client_update", () =>
            {
                client.Connect(Check.Address);
                for (int frame = 0; frame < 60 * PatienceSeconds; frame++)
                {
                    client.Update(frame / 60.0);
                    Thread.Sleep(16);
                }
            });
            Check.That(client.Poll(out ClientEvent last));
            Check.Equal(last.Disconnect.Reason, DisconnectReason.OutOfMemory);
            Check.That(last.Disconnect.Text.ToString().Contains("limit"));
        }
    }

    public static void ALineHasASubtitleAndMovesAFace()
    {
        using (var frontend = new Frontend())
        {
            Client client = frontend.Client;
            client.FetchArt();
            frontend.Await(() => frontend.Events[(int)EventKind.Art] > 0);
            using (Art art = client.CreateArt())
            {
                client.SetLanguages("de", subtitles: "en");
                client.LoadFaces(art);
                client.Activate(client.Find(Kind.Ability, "talk"), ActorId.None);
                frontend.Await(() => client.GetSpeech(null, client.Body).Line != Id.None);
                SpeechInfo speech = client.GetSpeech(art, client.Body);
                LineArt english = art.GetLine(client.GetName(speech.Line).ToString());
                Check.Equal(speech.Art.VoiceLanguage.ToString(), "de");
                Check.That(!english.Subtitle.IsEmpty);
                Check.Equal(speech.Art.Subtitle.ToString(), english.Subtitle.ToString());

                client.OverrideFace(client.Body, Sdk.GetFaceChannelName(0).ToString(), 1, 1);
                frontend.Frame();
                Check.Near(client.GetFace(client.Body).Channels[0], 1);

                FaceInfo glad = art.GetFace(new FaceDirection { Valence = 0.9f, Arousal = 0.4f });
                var morphs = new MorphWeight[Constants.MaxFaceChannels];
                art.GetFaceMorphs(null, glad, morphs);
                Check.That(Array.Find(morphs, each => each.Name.ToString() == "smile").Weight > 0.3f);
                Check.That(art.NextProblem() == null);
            }
        }
    }

    public static void ArtComesWithModelsAndScenes()
    {
        using (var frontend = new Frontend())
        {
            Client client = frontend.Client;
            Id rig = client.GetActor(client.Body).Rig;
            client.FetchArt();
            frontend.Await(() => frontend.Events[(int)EventKind.Art] > 0);
            using (Art art = client.CreateArt())
            using (var director = new Director(client, art, "art/cameras.json"))
            {
                string path = client.GetRigModel(rig).ToString();
                Check.That(art.TryGetFile(path, out ReadOnlySpan<byte> bytes));
                Check.Equal(BitConverter.ToUInt32(bytes.ToArray(), 8), (uint)bytes.Length);

                Model model = art.OpenModel(path);
                BoneInfo[] bones = null;
                Check.Equal(model.Bones.Length, client.GetBones(rig, ref bones).Length);
                Check.Equal(model.Bones.ToArray()[3].Name.ToString(), bones[3].Name.ToString());
                var pose = new Matrix4[model.Bones.Length];
                Check.Equal(model.GetPose(Constants.AtRest, 0, pose), pose.Length);
                Check.Near(pose[3].Values[13], model.Bones.ToArray()[3].Rest.Values[13]);
                OutfitId outfit = client.AddOutfit(rig, model, null, new[] { "figure" });
                Check.Equal(client.GetOutfitBones(outfit, ref bones).Length, pose.Length);

                var play = new DirectorView { Eye = new Vector(1, 2, 3), FieldOfView = 1 };
                Check.Equal(director.Update(client.Body, 0.016f, play).Eye, play.Eye);
                Check.That(art.NextProblem() == null);
            }
        }
    }
}
