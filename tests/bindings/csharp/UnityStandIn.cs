// The little of UnityEngine that the package uses, after Unity's manual: left-handed, y up, and a
// positive yaw turns right. It lets the sample be compiled and run without Unity.
using System;
using System.Collections.Generic;
using System.Diagnostics;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 up => new Vector3(0, 1, 0);

        public static Vector3 operator +(Vector3 a, Vector3 b) =>
            new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);

        public static Vector3 operator *(Vector3 a, float b) =>
            new Vector3(a.x * b, a.y * b, a.z * b);
    }

    public struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w)
        {
            this.x = x;
            this.y = y;
            this.z = z;
            this.w = w;
        }

        public static Quaternion Euler(float x, float y, float z)
        {
            const float Radians = (float)Math.PI / 180;
            var turn = System.Numerics.Quaternion.CreateFromYawPitchRoll(
                y * Radians, x * Radians, z * Radians);
            return new Quaternion(turn.X, turn.Y, turn.Z, turn.W);
        }

        public static Vector3 operator *(Quaternion turn, Vector3 point)
        {
            var turned = System.Numerics.Vector3.Transform(
                new System.Numerics.Vector3(point.x, point.y, point.z),
                new System.Numerics.Quaternion(turn.x, turn.y, turn.z, turn.w));
            return new Vector3(turned.X, turned.Y, turned.Z);
        }
    }

    public struct Matrix4x4
    {
        Riposte.FloatArray16 byColumns;

        public float this[int index]
        {
            get => byColumns[index];
            set
            {
                Riposte.FloatArray16 changed = byColumns;
                changed[index] = value;
                byColumns = changed;
            }
        }
    }

    public sealed class Transform
    {
        public Vector3 position;
        public Vector3 localScale;
        public Quaternion rotation;

        public Vector3 forward => rotation * new Vector3(0, 0, 1);
    }

    public enum PrimitiveType { Capsule }

    public sealed class GameObject
    {
        public static readonly List<GameObject> All = new List<GameObject>();
        public readonly Transform transform = new Transform();

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            All.Add(new GameObject());
            return All[All.Count - 1];
        }
    }

    public class MonoBehaviour
    {
        public readonly Transform transform = new Transform();

        protected static void Destroy(GameObject doomed) => GameObject.All.Remove(doomed);
    }

    public static class Input
    {
        public static readonly Dictionary<string, float> Axes = new Dictionary<string, float>();

        public static float GetAxis(string name) => Axes.TryGetValue(name, out float at) ? at : 0;

        public static bool GetButtonDown(string name) => false;

        public static bool GetButtonUp(string name) => false;
    }

    public static class Time
    {
        static readonly Stopwatch Clock = Stopwatch.StartNew();

        public static double realtimeSinceStartupAsDouble => Clock.Elapsed.TotalSeconds;
    }

    public static class Mathf
    {
        public static float Clamp(float value, float low, float high) =>
            Math.Max(low, Math.Min(value, high));
    }

    public static class Debug
    {
        public static void Log(object message) => Console.WriteLine(message);
    }
}
