using System;

namespace Riposte
{
    /// <summary>Takes over the camera for the scenes of a file, and hands it back.</summary>
    public sealed unsafe class Director : NativeObject
    {
        /// <summary>For a client that plays. Mistakes in the file are problems of `art`.</summary>
        public Director(Client client, Art art, string path) : base(Create(client, art, path))
        {
        }

        /// <summary>Give it every event.</summary>
        public void Hear(ClientEvent happened) => Native.rp_director_hear(Handle, &happened);

        /// <summary>Once a frame, after the events. Outside scenes it gives `play` back.</summary>
        public DirectorView Update(ActorId body, float frameSeconds, DirectorView play)
        {
            var shown = default(DirectorView);
            Sdk.Require(Native.rp_director_update(Handle, body, frameSeconds, &play, &shown));
            return shown;
        }

        internal override void Destroy(IntPtr owned) => Native.rp_director_destroy(owned);

        static IntPtr Create(Client client, Art art, string path)
        {
            if (client.Connection != Connection.Playing)
                Sdk.Require(Result.NotPlaying);
            using (var text = new NativeText(path ?? throw new ArgumentNullException(nameof(path))))
                return Native.rp_director_create(client.Handle, art.Handle, text.Pointer);
        }
    }
}
