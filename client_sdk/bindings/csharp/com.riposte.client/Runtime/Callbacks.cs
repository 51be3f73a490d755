using System;
using System.Runtime.ExceptionServices;

namespace Riposte
{
    // IL2CPP knows this by its name, and makes a C function for each static method that has it.
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature)
        {
        }
    }

    // An exception must not unwind through C, so it waits here until the SDK has returned.
    static class Callbacks
    {
        [ThreadStatic] static ExceptionDispatchInfo waiting;
        [ThreadStatic] static int depth;

        public static bool IsRunning => depth > 0;

        public struct Scope : IDisposable
        {
            public void Dispose() => depth--;
        }

        public static Scope Enter()
        {
            depth++;
            return default(Scope);
        }

        public static void Hold(Exception exception) =>
            waiting = waiting ?? ExceptionDispatchInfo.Capture(exception);

        public static void Rethrow()
        {
            if (waiting == null || IsRunning)
                return;
            ExceptionDispatchInfo thrown = waiting;
            waiting = null;
            thrown.Throw();
        }
    }
}
