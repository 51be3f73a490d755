using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Riposte
{
    /// <summary>
    /// Joins a server, predicts the player's own body and shows everyone else. A method that fails
    /// throws RiposteException; its twin with "Try" gives false, and Error says why.
    /// </summary>
    public sealed unsafe partial class Client : NativeObject
    {
        readonly Dictionary<Id, string> names = new Dictionary<Id, string>();

        public Client(string name = null, Context context = null, bool isLight = false,
                      bool wantsSamples = false, bool keepsModels = false)
            : base(Create(name, new ClientOptions
            {
                ContextPointer = context?.Handle ?? IntPtr.Zero,
                IsLight = isLight,
                WantsSamples = wantsSamples,
                KeepsModels = keepsModels,
            }))
        {
        }

        /// <summary>Of the last call that failed.</summary>
        public Result ErrorCode => Native.rp_client_error_code(Handle);

        /// <summary>Why the last call that failed did so.</summary>
        public string Error => new Utf8(Native.rp_client_error(Handle)).ToString();

        /// <summary>Like Connect, with a token, to a session by name, or to watch.</summary>
        public void Join(string token = null, string address = null, string session = null,
                         bool isSpectator = false)
        {
            using (var tokenText = new NativeText(token))
            using (var addressText = new NativeText(address))
            using (var sessionText = new NativeText(session))
            {
                var options = new JoinOptions
                {
                    Size = (UIntPtr)sizeof(JoinOptions),
                    Token = tokenText.View,
                    Address = addressText.View,
                    Session = sessionText.View,
                    IsSpectator = isSpectator,
                };
                Require(Accepts(Native.rp_client_join(Handle, &options)));
            }
        }

        /// <summary>Like Connect. It closes the transport in the end, even if this fails.</summary>
        public void Join(Transport transport)
        {
            ThrowIfDisposed();
            Join(transport.Open());
        }

        /// <summary>Over a link that native code made, as rp_server_open_link does.</summary>
        public void Join(Link link) => Require(Accepts(Native.rp_client_join_link(Handle, &link)));

        /// <summary>Takes the oldest event. Its texts last until the next update.</summary>
        public bool Poll(out ClientEvent happened)
        {
            happened = default(ClientEvent);
            fixed (ClientEvent* place = &happened)
            {
                if (!Native.rp_client_poll(Handle, place))
                    return false;
            }
            if (happened.Kind == EventKind.Connected)
                names.Clear();
            return true;
        }

        /// <summary>Look each name up once, at EventKind.Connected.</summary>
        public Id Find(Kind kind, string name)
        {
            Require(TryFind(kind, name, out Id id));
            return id;
        }

        public bool TryFind(Kind kind, string name, out Id id)
        {
            using (var text = new NativeText(name))
                id = Native.rp_client_find(Handle, kind, text.Pointer);
            Callbacks.Rethrow();
            return id != Id.None;
        }

        /// <summary>"" for an unknown id. Only the first call for an id makes a string.</summary>
        public string GetName(Id id)
        {
            if (names.TryGetValue(id, out string name))
                return name;
            name = new Utf8(Native.rp_client_name(Handle, id)).ToString();
            if (name.Length > 0)
                names[id] = name;
            return name;
        }

        /// <summary>Sends one of the game's messages, with up to 512 bytes.</summary>
        public void Send(Id message, ReadOnlySpan<byte> bytes) => Require(TrySend(message, bytes));

        public void Send(Id message, string text)
        {
            using (var encoded = new NativeText(text))
                Send(message, encoded.View.Bytes);
        }

        public bool TrySend(Id message, ReadOnlySpan<byte> bytes)
        {
            var size = (UIntPtr)bytes.Length;
            fixed (byte* first = &MemoryMarshal.GetReference(bytes))
                return Accepts(Native.rp_client_send(Handle, message, first, size));
        }

        /// <summary>Makes the network worse than it is. Size need not be set.</summary>
        public void Impair(Impairment impairment)
        {
            impairment.Size = (UIntPtr)sizeof(Impairment);
            Require(Accepts(Native.rp_client_impair(Handle, &impairment)));
        }

        /// <summary>Poses every actor in view, once a frame. Size need not be set.</summary>
        public PosingStats Pose(PosingOptions options)
        {
            var stats = default(PosingStats);
            options.Size = (UIntPtr)sizeof(PosingOptions);
            Require(Accepts(Native.rp_client_pose(Handle, &options, &stats)));
            return stats;
        }

        /// <summary>Turns an actor's head to a point; or with null, the way that it aims.</summary>
        public void LookAt(ActorId actor, Vector? point)
        {
            Vector place = point.GetValueOrDefault();
            Vector* wanted = point.HasValue ? &place : null;
            Require(Accepts(Native.rp_client_look_at(Handle, actor, wanted)));
        }

        /// <summary>Replaces a rig's control rig, on this client alone.</summary>
        public void ReloadControl(Id rig, string text)
        {
            using (var file = new NativeText(text))
                Require(Accepts(Native.rp_client_reload_control(Handle, rig, file.Pointer,
                                                                (UIntPtr)file.Length)));
        }

        /// <summary>Those of GetSpeech and LoadFaces. Null stands for the default.</summary>
        public void SetLanguages(string voice, string subtitles = null, string fallback = null)
        {
            using (var given = new NativeLanguages(voice, subtitles, fallback))
            {
                Languages languages = given.View;
                Require(Accepts(Native.rp_client_set_languages(Handle, &languages)));
            }
        }

        /// <summary>Fits a model to a rig, for Wear. Without nodes, all count as shown.</summary>
        public OutfitId AddOutfit(Id rig, Model model, string path = null, string[] nodes = null)
        {
            var texts = new NativeText[nodes?.Length ?? 0];
            var names = new IntPtr[texts.Length + 1];
            try
            {
                for (int index = 0; index < texts.Length; index++)
                {
                    texts[index] = new NativeText(nodes[index]);
                    names[index] = (IntPtr)texts[index].Pointer;
                }
                OutfitId outfit;
                using (var file = new NativeText(path))
                fixed (IntPtr* first = names)
                    Require(Accepts(Native.rp_client_add_outfit(
                        Handle, rig, model.Raw, file.Pointer, nodes == null ? null : (byte**)first,
                        &outfit)));
                return outfit;
            }
            finally
            {
                foreach (NativeText text in texts)
                    text.Dispose();
            }
        }

        /// <summary>The aim at which a strike in the next tick passes through a point.</summary>
        public bool TryAimAt(Vector point, out float yaw, out float pitch)
        {
            yaw = 0;
            pitch = 0;
            fixed (float* yawPlace = &yaw, pitchPlace = &pitch)
                return Accepts(Native.rp_client_aim_at(Handle, point, yawPlace, pitchPlace));
        }

        /// <summary>A new set with the game's models, if they are kept, and any art fetched.
        /// </summary>
        public Art CreateArt()
        {
            IntPtr art = Native.rp_client_art(Handle);
            Require(art != IntPtr.Zero);
            return new Art(art);
        }

        internal override void Destroy(IntPtr owned) => Native.rp_client_destroy(owned);

        internal void Require(bool hasSucceeded)
        {
            if (hasSucceeded)
                return;
            if (Callbacks.IsRunning)
                Sdk.Require(Result.InCallback);
            throw new RiposteException(ErrorCode, Error);
        }

        static bool Accepts(Result result)
        {
            Callbacks.Rethrow();
            return result == Result.Ok;
        }

        static IntPtr Create(string name, ClientOptions options)
        {
            Sdk.RequireSameAbi();
            using (var text = new NativeText(name))
            {
                options.Size = (UIntPtr)sizeof(ClientOptions);
                options.Name = text.View;
                return Native.rp_client_create(&options);
            }
        }
    }
}
