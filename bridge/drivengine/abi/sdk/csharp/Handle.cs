using System;

namespace DrivEngine
{
    /// <summary>An object of the library's. Dispose of each one that you are given.</summary>
    // It has no finalizer. That would call from the collector's thread, and as a simulation with
    // its replicators takes one caller at a time, a step of the game's might then fail as busy.
    public abstract class Handle : IDisposable
    {
        private IntPtr _pointer;

        internal Handle()
        {
        }

        internal IntPtr Pointer
        {
            get => IsDisposed ? throw new ObjectDisposedException(GetType().Name) : _pointer;
            set => _pointer = value;
        }

        public bool IsDisposed => _pointer == IntPtr.Zero;

        /// <summary>Handles may go in any order, and a second call does nothing.</summary>
        public void Dispose()
        {
            if (!IsDisposed)
            {
                Interop.Check(Destroy(_pointer));
                _pointer = IntPtr.Zero;
            }
        }

        internal static IntPtr PointerOf(Handle handle, string name)
        {
            return (handle ?? throw new ArgumentNullException(name)).Pointer;
        }

        internal abstract Status Destroy(IntPtr pointer);
    }
}
