// Joins the sample game, jumps, and leaves once the server agrees.
// Usage: FirstClient.exe [ADDRESS:PORT]
using System;
using System.Diagnostics;
using System.Threading;
using Riposte;

static class FirstClient
{
    const double PatienceSeconds = 30;

    static int Main(string[] arguments)
    {
        try
        {
            using (var client = new Client("ana"))
            {
                client.Connect(arguments.Length > 0 ? arguments[0] : "127.0.0.1:7777");
                return Play(client) ? 0 : 1;
            }
        }
        catch (RiposteException exception)
        {
            Console.Error.WriteLine(exception.Message);
            return 1;
        }
    }

    static bool Play(Client client)
    {
        Stopwatch clock = Stopwatch.StartNew();
        for (int frame = 1; clock.Elapsed.TotalSeconds < PatienceSeconds; frame++)
        {
            if (frame % 60 == 0 && client.Body != ActorId.None)
            {
                Id jump = client.Find(Kind.Button, "jump");
                client.Press(jump);
                client.Release(jump);
            }
            client.Update(clock.Elapsed.TotalSeconds);
            while (client.Poll(out ClientEvent happened))
            {
                if (happened.Kind == EventKind.Disconnected)
                {
                    Console.Error.WriteLine(happened.Disconnect.Text);
                    return false;
                }
                if (happened.Kind == EventKind.Activation && Report(client, happened.Activation))
                    return true;
            }
            Thread.Sleep(16);
        }
        Console.Error.WriteLine("No jump was confirmed.");
        return false;
    }

    // Whether the server has confirmed it.
    static bool Report(Client client, ActivationEvent activation)
    {
        string phase = activation.Phase.ToString().ToLowerInvariant();
        Console.WriteLine($"{client.GetName(activation.Ability)} {phase}");
        return activation.Phase == ActivationPhase.Confirmed;
    }
}
