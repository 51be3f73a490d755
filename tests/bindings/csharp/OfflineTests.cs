using System;
using System.Collections.Generic;
using System.Text;
using Riposte;

static class OfflineTests
{
    // Gives what it is told to, and keeps what it is given.
    sealed class ScriptedTransport : Transport
    {
        readonly Queue<Arrival> arrivals = new Queue<Arrival>();
        public Action OnFlush = () => { };
        public int BytesSent;
        public int Closings;

        public void Open() => arrivals.Enqueue(Arrival.Opened);

        public void Kick(string why) =>
            arrivals.Enqueue(Arrival.Closed(DisconnectReason.Kicked, why));

        public void Deliver(int size) => arrivals.Enqueue(Arrival.Packet(LinkLane.Messages, size));

        protected override Arrival Receive(Span<byte> room)
        {
            room.Fill(0xff);
            return arrivals.Count > 0 ? arrivals.Dequeue() : Arrival.Nothing;
        }

        protected override void Send(LinkLane lane, ReadOnlySpan<byte> bytes) =>
            BytesSent += bytes.Length;

        protected override void Flush() => OnFlush();

        protected override void Close() => Closings++;
    }

    public static void FailuresCarryTheSdksText()
    {
        using (var client = new Client())
        {
            Check.Fails(Result.Address, "rp_client_connect", () => client.Connect("no port"));
            Check.Fails(Result.NotPlaying, "rp_client_match", () => client.GetMatch());
            Check.That(!client.TryPress(Id.None));
            Check.That(client.Error.Contains("rp_client_press"));
            Check.Throws<ArgumentException>(() => client.Connect("a\0b"));
            Check.Equal(client.TryConnect(null), false);
        }
        Check.Equal(Sdk.Resolve("127.0.0.1:9"), "127.0.0.1:9");
        Check.Equal(Reason.OnCooldown.Text().ToString(), "on_cooldown");
    }

    public static void WhatIsDisposedOfThrows()
    {
        var client = new Client();
        client.Dispose();
        client.Dispose();
        Check.Throws<ObjectDisposedException>(() => client.Update(0));
    }

    public static void TheLogOutlastsCollectionsAndEndsWithItsContext()
    {
        var lines = new List<string>();
        var context = new Context((severity, line) => lines.Add($"{severity} {line}"));
        using (var client = new Client(context: context))
        {
            GC.Collect();
            client.TryConnect("no port");
            Check.Equal(string.Join("|", lines), $"Error {client.Error}");
            context.Dispose();
            client.TryConnect("still no port");
            Check.Equal(lines.Count, 1);
        }
    }

    public static void ATransportCarriesBothWaysAndIsClosedOnce()
    {
        var transport = new ScriptedTransport();
        using (var client = new Client())
        {
            client.Join(transport);
            GC.Collect();
            transport.Open();
            client.Update(0);
            Check.That(transport.BytesSent > 0);
            transport.Kick("für immer");
            client.Update(0.1);
            Check.That(client.Poll(out ClientEvent kicked));
            Check.Equal(kicked.Disconnect.Reason, DisconnectReason.Kicked);
            Check.That(kicked.Disconnect.Text.ToString().Contains("für immer"));
            Check.Equal(transport.Closings, 1);

            client.Join(transport);
            transport.Open();
            transport.Deliver(20);
            client.Update(0.2);
            Check.That(client.Poll(out ClientEvent garbled));
            Check.Equal(garbled.Disconnect.Reason, DisconnectReason.BadPacket);
        }
        Check.Equal(transport.Closings, 2);
    }

    public static void AHooksExceptionComesOutOfTheCall()
    {
        var transport = new ScriptedTransport();
        using (var client = new Client())
        {
            client.Join(transport);
            transport.Open();
            transport.OnFlush = () => throw new TimeoutException();
            Check.Throws<TimeoutException>(() => client.Update(0));
            transport.OnFlush = client.Dispose;
            Check.Fails(Result.InCallback, "", () => client.Update(0.1));
            transport.OnFlush = () => { };
            transport.Deliver(Constants.LinkMaxPacketBytes + 1);
            Check.Throws<InvalidOperationException>(() => client.Update(0.2));
            client.Update(0.3);
        }
    }

    public static void ACutsceneIsEvaluatedInALanguage()
    {
        using (var art = new Art())
        {
            Action<string, string> add = (path, text) =>
                art.Add(path, Encoding.UTF8.GetBytes(text.Replace('`', '"')));
            add("f/master.json", "{`version`: 1, `generated`: {`rate`: 10, " +
                "`cuts`: [{`name`: `a`, `first`: 0, `frames`: 20}]}}");
            add("f/cuts/a/cut.json", "{`version`: 1, `generated`: {`frames`: 20}, `tracks`: [" +
                "{`kind`: `camera`}, {`kind`: `subtitle`, `frames`: 9, " +
                "`text`: {`en`: `Yes`, `de`: `Ja`}}]}");
            CutscenePlayer player = art.OpenCutscene("f");
            player.Subtitles = "de";
            player.LoadCut(0);
            CutsceneFrame frame = player.Evaluate(new CutsceneTime { Seconds = 0.5 });
            Check.Equal(player.Contents.Cuts[0].FrameCount, 20u);
            Check.Equal(frame.Frame, 5u);
            Check.Equal(frame.Spans[0].Text.ToString(), "Ja");
            Check.That(art.OpenCutscene("g") == null);
        }
    }

    public static void ArtReadsJsonAndPlacesItsProblems()
    {
        Datum file;
        using (var art = new Art())
        {
            string json =
                "{\"at\": [1, 2, 3], \"tint\": \"#102030\",\n\"size\": 9, \"name\": \"é\"}";
            art.Add("a.json", Encoding.UTF8.GetBytes(json));
            file = art.ReadJson("a.json");
            Check.Equal(file["at"].AsVector(), new Vector(1, 2, 3));
            Check.Equal(file["tint"].AsColour(), 0x102030u);
            Check.Equal(file["name"].AsText(), "é");
            Check.Equal(file["absent"].AsText("none"), "none");
            Check.Equal(file.First.Next.Key.ToString(), "tint");
            Check.That(art.NextProblem() == null);
            Check.Equal(file["size"].AsWhole(0, 5, 4), 4u);
            Check.That(art.NextProblem().StartsWith("a.json:2:9:"));
        }
        Check.Throws<ObjectDisposedException>(() => file["size"].AsFlag());
    }

    public static void ArraysInStructsCheckTheirBounds()
    {
        var matrix = default(Matrix4);
        matrix.Values[15] = 2;
        Check.Equal(matrix.Values[15], 2f);
        Check.Throws<IndexOutOfRangeException>(() => matrix.Values[16] = 0);
        Check.Throws<IndexOutOfRangeException>(() => matrix.Values[-1] = 0);
    }

    public static void UnityMirrorsX()
    {
        Check.Equal(new Vector(1, 2, 3).ToUnity().x, -1f);
        Check.Equal(new Vector(1, 2, 3).ToUnity().ToRiposte(), new Vector(1, 2, 3));
        Check.Near(Axes.Unity.YawToEngine((float)Math.PI / 2), -90);
        Check.Near(new Rotation(0, 0.6f, 0, 0.8f).ToUnity().y, -0.6f);
        var moved = default(Matrix4);
        moved.Values[12] = 5;
        Check.Equal(moved.ToUnity()[12], -5f);
    }
}
