using System.Collections.Generic;
using Riposte;
using UnityEngine;

/// <summary>Put this on the camera of an empty scene. WASD moves, the mouse aims, Space jumps and
/// the left button casts.</summary>
public sealed class RipostePlayer : MonoBehaviour
{
    public string address = "127.0.0.1:7777";
    public string playerName = "unity";
    public float cameraDistance = 5;

    readonly Dictionary<ActorId, GameObject> shapes = new Dictionary<ActorId, GameObject>();
    ActorInfo[] actors = new ActorInfo[64];
    Client client;
    Id jump;
    Id shoot;
    float yawDegrees;
    float pitchDegrees;

    void OnEnable()
    {
        client = new Client(playerName);
        client.Connect(address);
    }

    void OnDisable()
    {
        client?.Dispose();
        foreach (GameObject shape in shapes.Values)
            Destroy(shape);
        shapes.Clear();
    }

    void Update()
    {
        if (client.Body != ActorId.None)
            Steer();
        client.Update(Time.realtimeSinceStartupAsDouble);
        while (client.Poll(out ClientEvent happened))
            Handle(happened);
        if (client.Connection == Connection.Playing)
            Show();
    }

    void Steer()
    {
        yawDegrees += Input.GetAxis("Mouse X");
        pitchDegrees = Mathf.Clamp(pitchDegrees - Input.GetAxis("Mouse Y"), -80, 80);
        client.SetInput(new ClientInput
        {
            Forward = Input.GetAxis("Vertical"),
            Right = Input.GetAxis("Horizontal"),
            Yaw = Axes.Unity.YawFromEngine(yawDegrees),
            Pitch = Axes.Unity.PitchFromEngine(pitchDegrees),
        });
        Forward("Jump", jump);
        Forward("Fire1", shoot);
    }

    void Forward(string unityButton, Id button)
    {
        if (Input.GetButtonDown(unityButton))
            client.TryPress(button);
        if (Input.GetButtonUp(unityButton))
            client.TryRelease(button);
    }

    void Handle(ClientEvent happened)
    {
        switch (happened.Kind)
        {
            case EventKind.Connected:
                jump = client.Find(Kind.Button, "jump");
                shoot = client.Find(Kind.Button, "shoot");
                break;
            case EventKind.Disconnected:
                Debug.Log(happened.Disconnect.Text.ToString());
                break;
            case EventKind.ActorEntered:
                shapes[happened.Actor.Id] = GameObject.CreatePrimitive(PrimitiveType.Capsule);
                if (happened.Actor.IsNewLife)
                    yawDegrees = Axes.Unity.YawToEngine(happened.Actor.Yaw);
                break;
            case EventKind.ActorLeft:
                Destroy(shapes[happened.Actor.Id]);
                shapes.Remove(happened.Actor.Id);
                break;
        }
    }

    void Show()
    {
        foreach (ActorInfo actor in client.GetActors(ref actors))
        {
            // Unity's capsule is 1 wide and 2 high, about its middle.
            Transform shape = shapes[actor.Id].transform;
            shape.rotation = actor.Rotation.ToUnity();
            shape.position = actor.Position.ToUnity() + Vector3.up * (actor.Height / 2);
            shape.localScale = new Vector3(2 * actor.Radius, actor.Height / 2, 2 * actor.Radius);
        }
        if (client.TryGetCameraAnchor(out Vector anchor))
        {
            transform.rotation = Quaternion.Euler(pitchDegrees, yawDegrees, 0);
            transform.position = anchor.ToUnity() + transform.forward * -cameraDistance;
        }
    }
}
