using System;
using System.Runtime.InteropServices;

namespace Riposte
{
    /// <summary>A quaternion.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Rotation
    {
        public float X, Y, Z, W;

        public Rotation(float x, float y, float z, float w)
        {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }
    }

    public partial struct Vector
    {
        public Vector(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public unsafe partial struct MessageEvent
    {
        /// <summary>All of Bytes, even past a NUL. It lasts until the next update.</summary>
        public ReadOnlySpan<byte> Payload => new ReadOnlySpan<byte>(Bytes.Pointer, (int)Size);
    }

    public unsafe partial struct PieceInfo
    {
        /// <summary>They last until the next update.</summary>
        public ReadOnlySpan<uint> Parts => new ReadOnlySpan<uint>(PartsPointer, (int)PartCount);
    }

    static class Bounds
    {
        public static int Checked(int index, int length) =>
            (uint)index < (uint)length ? index : throw new IndexOutOfRangeException();

        // Whether the buffer had to be replaced.
        public static bool Grow<T>(ref T[] buffer, int count)
        {
            if (buffer != null && buffer.Length >= count)
                return false;
            buffer = new T[Math.Max(count, 2 * (buffer?.Length ?? 0))];
            return true;
        }
    }
}
