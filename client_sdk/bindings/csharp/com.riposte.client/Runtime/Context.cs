using System;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using System.Threading;

namespace Riposte
{
    /// <summary>What clients share: compiled games, modules and a log.</summary>
    public sealed unsafe class Context : NativeObject
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void LogHook(IntPtr key, Severity severity, IntPtr line);

        const int ErrorBytes = 512;

        // By number rather than by GCHandle, since clients may outlive their context and still log.
        static readonly ConcurrentDictionary<int, Action<Severity, string>> Logs =
            new ConcurrentDictionary<int, Action<Severity, string>>();
        static readonly LogHook KeptLogHook = Log;
        static int lastKey;

        readonly int key;

        /// <summary>`log` is given each line until this is disposed of. It must not call the SDK.
        /// `memoryLimit` is in bytes, for the context and its clients; 0 is the default.</summary>
        public Context(Action<Severity, string> log = null, ulong memoryLimit = 0)
            : this(log, memoryLimit, log == null ? 0 : Interlocked.Increment(ref lastKey))
        {
        }

        Context(Action<Severity, string> log, ulong memoryLimit, int key)
            : base(Create(memoryLimit, key))
        {
            this.key = key;
            if (log != null)
                Logs[key] = log;
        }

        /// <summary>Has clients predict a module. `entry` is the address of its riposte_module.
        /// </summary>
        public void AddModule(IntPtr entry)
        {
            byte* error = stackalloc byte[ErrorBytes];
            error[0] = 0;
            Result result = Native.rp_context_add_module(Handle, entry, error, (UIntPtr)ErrorBytes);
            if (result != Result.Ok)
                throw new RiposteException(result, new Utf8(error).ToString());
        }

        internal override void Destroy(IntPtr owned)
        {
            Native.rp_context_destroy(owned);
            Logs.TryRemove(key, out _);
        }

        static IntPtr Create(ulong memoryLimit, int key)
        {
            Sdk.RequireSameAbi();
            var options = new ContextOptions
            {
                Size = (UIntPtr)sizeof(ContextOptions),
                MemoryLimit = (UIntPtr)memoryLimit,
            };
            if (key != 0)
            {
                options.ContextPointer = (void*)key;
                options.LogPointer = Marshal.GetFunctionPointerForDelegate(KeptLogHook);
            }
            return Native.rp_context_create(&options);
        }

        [MonoPInvokeCallback(typeof(LogHook))]
        static void Log(IntPtr key, Severity severity, IntPtr line)
        {
            if (!Logs.TryGetValue((int)key, out Action<Severity, string> log))
                return;
            try
            {
                using (Callbacks.Enter())
                    log(severity, new Utf8((byte*)line).ToString());
            }
            catch (Exception exception)
            {
                Callbacks.Hold(exception);
            }
        }
    }
}
