using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace DrivEngine
{
    /// <summary>The header's <c>de_progress</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeProgress
    {
        public IntPtr Call;
        public IntPtr User;
    }

    /// <summary>Passes the library's progress on to a game's callback, for one call.</summary>
    internal sealed class ProgressListener : IDisposable
    {
        // The library may call only a static method, or code compiled ahead of time would fail.
        private static readonly Callback Hearing = Hear;

        private readonly Action<double> _onProgress;
        private GCHandle _self;
        private ExceptionDispatchInfo _failure;

        public ProgressListener(Action<double> onProgress)
        {
            _onProgress = onProgress;
            _self = GCHandle.Alloc(this);
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Callback(IntPtr user, double share);

        public NativeProgress Progress => new NativeProgress
        {
            Call = _onProgress == null
                ? IntPtr.Zero
                : Marshal.GetFunctionPointerForDelegate(Hearing),
            User = GCHandle.ToIntPtr(_self),
        };

        /// <summary>An exception cannot pass through the library, so this throws it.</summary>
        public T Finish<T>(T result)
        {
            if (_failure != null)
            {
                (result as IDisposable)?.Dispose();
                _failure.Throw();
            }
            return result;
        }

        public void Dispose() => _self.Free();

        [MonoPInvokeCallback(typeof(Callback))]
        private static void Hear(IntPtr user, double share)
        {
            var listener = (ProgressListener)GCHandle.FromIntPtr(user).Target;
            try
            {
                if (listener._failure == null)
                {
                    listener._onProgress(share);
                }
            }
            catch (Exception error)
            {
                listener._failure = ExceptionDispatchInfo.Capture(error);
            }
        }

        /// <summary>Compilers that work ahead of time know it by its name alone.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type callback)
            {
            }
        }
    }
}
