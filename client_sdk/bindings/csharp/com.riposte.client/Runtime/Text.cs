using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Riposte
{
    /// <summary>
    /// Text that the SDK owns. That of an event lasts until the next update, and that of the game's
    /// files until a reload, a new connection or Dispose. Only ToString makes garbage.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Utf8
    {
        public readonly byte* Pointer;

        public Utf8(byte* pointer)
        {
            Pointer = pointer;
        }

        public bool IsEmpty => Pointer == null || *Pointer == 0;

        public ReadOnlySpan<byte> Bytes => new ReadOnlySpan<byte>(Pointer, CountBytes());

        public override string ToString() =>
            IsEmpty ? "" : Encoding.UTF8.GetString(Pointer, CountBytes());

        int CountBytes()
        {
            int count = 0;
            while (Pointer != null && Pointer[count] != 0)
                count++;
            return count;
        }
    }

    // A string as C takes it, outside the managed heap. That of null is NULL.
    unsafe struct NativeText : IDisposable
    {
        public readonly byte* Pointer;
        public readonly int Length;

        public NativeText(string text)
        {
            Pointer = null;
            Length = 0;
            if (text == null)
                return;
            if (text.IndexOf('\0') >= 0)
                throw new ArgumentException("The text has a NUL within it.");
            Length = Encoding.UTF8.GetByteCount(text);
            Pointer = (byte*)Marshal.AllocHGlobal(Length + 1);
            fixed (char* characters = text)
                Encoding.UTF8.GetBytes(characters, text.Length, Pointer, Length);
            Pointer[Length] = 0;
        }

        public Utf8 View => new Utf8(Pointer);

        public void Dispose() => Marshal.FreeHGlobal((IntPtr)Pointer);
    }

    unsafe struct NativeLanguages : IDisposable
    {
        NativeText voice, subtitles, fallback;

        public NativeLanguages(string voice, string subtitles, string fallback)
        {
            this.voice = new NativeText(voice);
            this.subtitles = new NativeText(subtitles);
            this.fallback = new NativeText(fallback);
        }

        public Languages View => new Languages
        {
            Size = (UIntPtr)sizeof(Languages),
            Voice = voice.View,
            Subtitles = subtitles.View,
            Fallback = fallback.View,
        };

        public void Dispose()
        {
            voice.Dispose();
            subtitles.Dispose();
            fallback.Dispose();
        }
    }
}
