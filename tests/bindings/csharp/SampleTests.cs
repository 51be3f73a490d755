// The package's MonoBehaviour, on a stand-in for Unity, in a session with nobody else.
using System;
using System.Reflection;
using System.Threading;
using UnityEngine;

static class SampleTests
{
    public static void TheSampleWalksAsItsCameraFaces()
    {
        var player = new RipostePlayer { address = Check.QuietAddress };
        Send(player, "OnEnable");
        for (int frame = 0; GameObject.All.Count == 0; frame++)
        {
            Check.That(frame < 2000);
            Play(player, 1);
        }
        Transform body = GameObject.All[0].transform;
        Hold(player, "Mouse X", 20);

        Vector3 ahead = player.transform.forward;
        Check.Near(Along(Walk(player, body, "Vertical"), ahead), 1, 0.05f);
        Check.Near(Along(body.forward, ahead), 1, 0.05f);
        Vector3 right = player.transform.rotation * new Vector3(1, 0, 0);
        Check.Near(Along(Walk(player, body, "Horizontal"), right), 1, 0.05f);

        Send(player, "OnDisable");
        Check.Equal(GameObject.All.Count, 0);
    }

    static Vector3 Walk(RipostePlayer player, Transform body, string axis)
    {
        Vector3 start = body.position;
        Hold(player, axis, 15);
        return body.position + start * -1;
    }

    // The cosine, on the ground, to a direction of length 1.
    static float Along(Vector3 way, Vector3 direction) =>
        (way.x * direction.x + way.z * direction.z)
        / (float)Math.Sqrt(way.x * way.x + way.z * way.z);

    static void Hold(RipostePlayer player, string axis, int frames)
    {
        Input.Axes[axis] = 1;
        Play(player, frames);
        Input.Axes.Clear();
        Play(player, 30);
    }

    static void Play(RipostePlayer player, int frames)
    {
        for (int frame = 0; frame < frames; frame++)
        {
            Send(player, "Update");
            Thread.Sleep(16);
        }
    }

    static void Send(RipostePlayer player, string message) => typeof(RipostePlayer)
        .GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(player, null);
}
