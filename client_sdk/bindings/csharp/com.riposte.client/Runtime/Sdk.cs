using System;

namespace Riposte
{
    /// <summary>The C functions as they are. Client, Context, Art and Director wrap them.</summary>
    public static partial class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "riposte";
#endif
    }

    /// <summary>A call has failed. The message is the SDK's own.</summary>
    public sealed class RiposteException : Exception
    {
        public RiposteException(Result result, string message) : base(message)
        {
            Result = result;
        }

        public Result Result { get; }
    }

    public static unsafe class Sdk
    {
        /// <summary>Of the native library that was loaded.</summary>
        public static VersionInfo Version
        {
            get
            {
                var version = default(VersionInfo);
                Require(Native.rp_version(&version));
                return version;
            }
        }

        /// <summary>That of an index of FaceInfo.Channels; empty beyond the last.</summary>
        public static Utf8 GetFaceChannelName(uint channel) =>
            new Utf8(Native.rp_face_channel_name(channel));

        /// <summary>Looks up "NAME:PORT", or the server of a connect token. It may block.</summary>
        public static string Resolve(string nameOrToken)
        {
            var resolved = default(ResolvedAddress);
            using (var text = new NativeText(nameOrToken))
            {
                Result result = Native.rp_resolve(text.Pointer, &resolved);
                if (result != Result.Ok)
                    throw new RiposteException(result, resolved.Error);
            }
            return resolved.Address;
        }

        public static Utf8 Text(this Result result) => new Utf8(Native.rp_result_text(result));

        public static Utf8 Text(this Reason reason) => new Utf8(Native.rp_reason_text(reason));

        internal static void Require(Result result)
        {
            if (result != Result.Ok)
                throw new RiposteException(result, result.Text().ToString());
        }

        internal static void RequireSameAbi()
        {
            if (Version.Abi != Constants.AbiVersion)
                throw new RiposteException(Result.Unsupported,
                    $"libriposte has ABI {Version.Abi}; this package needs {Constants.AbiVersion}");
        }
    }
}
