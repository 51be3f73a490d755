using System;

namespace Riposte
{
    /// <summary>A value in a JSON file of some art. What is absent reads as the fallback. So does
    /// what is wrong, with a problem in the art.</summary>
    public unsafe struct Datum
    {
        readonly Art art;
        readonly IntPtr pointer;

        internal Datum(Art art, IntPtr pointer)
        {
            this.art = art;
            this.pointer = pointer;
        }

        public bool Exists => pointer != IntPtr.Zero;

        public DatumKind Kind => Native.rp_datum_kind_of(Pointer);

        /// <summary>"" outside an object.</summary>
        public Utf8 Key => new Utf8(Native.rp_datum_key(Pointer));

        /// <summary>Of a list or an object.</summary>
        public Datum First => new Datum(art, Native.rp_datum_first(Pointer));

        public Datum Next => new Datum(art, Native.rp_datum_next(Pointer));

        public Datum this[string key]
        {
            get
            {
                using (var text = new NativeText(key))
                    return new Datum(art, Native.rp_datum_member(Pointer, text.Pointer));
            }
        }

        IntPtr Owner => art?.Handle ?? IntPtr.Zero;

        IntPtr Pointer
        {
            get
            {
                art?.ThrowIfDisposed();
                return pointer;
            }
        }

        public bool AsFlag(bool fallback = false) => Native.rp_art_flag(Owner, Pointer, fallback);

        public float AsNumber(float minimum, float maximum, float fallback = 0) =>
            Native.rp_art_number(Owner, Pointer, minimum, maximum, fallback);

        public uint AsWhole(uint minimum, uint maximum, uint fallback = 0) =>
            Native.rp_art_whole(Owner, Pointer, minimum, maximum, fallback);

        public Vector AsVector(Vector fallback = default(Vector)) =>
            Native.rp_art_vector(Owner, Pointer, fallback);

        /// <summary>"#rrggbb" gives 0xRRGGBB.</summary>
        public uint AsColour(uint fallback = 0) => Native.rp_art_colour(Owner, Pointer, fallback);

        public string AsText(string fallback = "")
        {
            byte* text = Native.rp_art_text(Owner, Pointer, null);
            return text == null ? fallback : new Utf8(text).ToString();
        }

        /// <summary>Adds a problem of the frontend's own, at the place of this value.</summary>
        public void Complain(string cause)
        {
            using (var text = new NativeText(cause))
                Native.rp_art_complain(Owner, Pointer, text.Pointer);
        }
    }
}
