using System;
using System.Runtime.InteropServices;

namespace Riposte
{
    /// <summary>
    /// A connection that the frontend carries itself: see riposte/link.h. Its methods run within
    /// calls on the client, and must neither block nor call the SDK.
    /// </summary>
    public abstract unsafe class Transport
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate byte ReceiveHook(IntPtr context, IntPtr message);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void SendHook(IntPtr context, LinkLane lane, IntPtr bytes, UIntPtr size);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void PlainHook(IntPtr context);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate byte RedialHook(IntPtr context);

        static readonly ReceiveHook KeptReceive = OnReceive;
        static readonly SendHook KeptSend = OnSend;
        static readonly PlainHook KeptClose = OnClose;
        static readonly PlainHook KeptFlush = OnFlush;
        static readonly RedialHook KeptRedial = OnRedial;

        GCHandle self;
        byte* packet;
        NativeText detail;

        /// <summary>What Receive gives.</summary>
        protected struct Arrival
        {
            internal LinkMessageKind Kind;
            internal LinkLane Lane;
            internal int Size;
            internal DisconnectReason Reason;
            internal string Detail;

            public static Arrival Nothing => default(Arrival);

            public static Arrival Opened => new Arrival { Kind = LinkMessageKind.Opened };

            public static Arrival Packet(LinkLane lane, int size) =>
                new Arrival { Kind = LinkMessageKind.Packet, Lane = lane, Size = size };

            public static Arrival Closed(DisconnectReason reason, string detail = null) =>
                new Arrival { Kind = LinkMessageKind.Closed, Reason = reason, Detail = detail };
        }

        /// <summary>Gives the next arrival. For a packet, it first copies that to `room`.</summary>
        protected abstract Arrival Receive(Span<byte> room);

        protected abstract void Send(LinkLane lane, ReadOnlySpan<byte> bytes);

        /// <summary>Called once, and last.</summary>
        protected abstract void Close();

        /// <summary>Ends each update.</summary>
        protected virtual void Flush()
        {
        }

        /// <summary>Whether Redial can resume a visit; if not, an outage ends it.</summary>
        protected virtual bool CanRedial => false;

        /// <summary>Drops the connection and begins a new one. False if it cannot now.</summary>
        protected virtual bool Redial() => false;

        internal Link Open()
        {
            if (packet != null)
                throw new InvalidOperationException("The transport is in use.");
            self = GCHandle.Alloc(this);
            packet = (byte*)Marshal.AllocHGlobal(Constants.LinkMaxPacketBytes);
            return new Link
            {
                Size = (UIntPtr)sizeof(Link),
                ContextPointer = (void*)GCHandle.ToIntPtr(self),
                ReceivePointer = Marshal.GetFunctionPointerForDelegate(KeptReceive),
                SendPointer = Marshal.GetFunctionPointerForDelegate(KeptSend),
                ClosePointer = Marshal.GetFunctionPointerForDelegate(KeptClose),
                FlushPointer = Marshal.GetFunctionPointerForDelegate(KeptFlush),
                RedialPointer =
                    CanRedial ? Marshal.GetFunctionPointerForDelegate(KeptRedial) : IntPtr.Zero,
            };
        }

        bool Fill(LinkMessage* message)
        {
            Arrival arrival = Receive(new Span<byte>(packet, Constants.LinkMaxPacketBytes));
            if ((uint)arrival.Size > Constants.LinkMaxPacketBytes)
                throw new InvalidOperationException("The packet is larger than its room.");
            Keep(arrival.Detail);
            message->Kind = arrival.Kind;
            message->Lane = arrival.Lane;
            message->BytesPointer = packet;
            message->Size = (UIntPtr)arrival.Size;
            message->Reason = (uint)arrival.Reason;
            message->Detail = detail.View;
            return arrival.Kind != 0;
        }

        void Release()
        {
            self.Free();
            Marshal.FreeHGlobal((IntPtr)packet);
            packet = null;
            Keep(null);
            Close();
        }

        void Keep(string text)
        {
            var replacement = new NativeText(text);
            detail.Dispose();
            detail = replacement;
        }

        static Transport Of(IntPtr context) => (Transport)GCHandle.FromIntPtr(context).Target;

        static byte AsByte(bool flag) => (byte)(flag ? 1 : 0);

        [MonoPInvokeCallback(typeof(ReceiveHook))]
        static byte OnReceive(IntPtr context, IntPtr message)
        {
            try
            {
                using (Callbacks.Enter())
                    return AsByte(Of(context).Fill((LinkMessage*)message));
            }
            catch (Exception exception)
            {
                Callbacks.Hold(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(SendHook))]
        static void OnSend(IntPtr context, LinkLane lane, IntPtr bytes, UIntPtr size)
        {
            try
            {
                using (Callbacks.Enter())
                    Of(context).Send(lane, new ReadOnlySpan<byte>((void*)bytes, (int)size));
            }
            catch (Exception exception)
            {
                Callbacks.Hold(exception);
            }
        }

        [MonoPInvokeCallback(typeof(PlainHook))]
        static void OnClose(IntPtr context)
        {
            try
            {
                using (Callbacks.Enter())
                    Of(context).Release();
            }
            catch (Exception exception)
            {
                Callbacks.Hold(exception);
            }
        }

        [MonoPInvokeCallback(typeof(PlainHook))]
        static void OnFlush(IntPtr context)
        {
            try
            {
                using (Callbacks.Enter())
                    Of(context).Flush();
            }
            catch (Exception exception)
            {
                Callbacks.Hold(exception);
            }
        }

        [MonoPInvokeCallback(typeof(RedialHook))]
        static byte OnRedial(IntPtr context)
        {
            try
            {
                using (Callbacks.Enter())
                    return AsByte(Of(context).Redial());
            }
            catch (Exception exception)
            {
                Callbacks.Hold(exception);
                return 0;
            }
        }
    }
}
