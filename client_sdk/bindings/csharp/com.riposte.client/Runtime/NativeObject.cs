using System;

namespace Riposte
{
    /// <summary>
    /// Owns a handle of the SDK's. It has no finalizer, as that would destroy it on another thread
    /// than the one that uses its context: dispose of it.
    /// </summary>
    public abstract class NativeObject : IDisposable
    {
        IntPtr handle;

        internal NativeObject(IntPtr created)
        {
            if (created == IntPtr.Zero)
                Sdk.Require(Result.Memory);
            handle = created;
        }

        /// <summary>For the functions of Native.</summary>
        public IntPtr Handle
        {
            get
            {
                ThrowIfDisposed();
                return handle;
            }
        }

        public void Dispose()
        {
            if (handle == IntPtr.Zero)
                return;
            if (Callbacks.IsRunning)
                Sdk.Require(Result.InCallback);
            Destroy(handle);
            handle = IntPtr.Zero;
            Callbacks.Rethrow();
        }

        internal void ThrowIfDisposed()
        {
            if (handle == IntPtr.Zero)
                throw new ObjectDisposedException(GetType().Name);
        }

        internal abstract void Destroy(IntPtr owned);
    }
}
