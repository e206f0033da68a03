using System;
using System.Runtime.InteropServices;

namespace DrivEngine
{
    /// <summary>The header's <c>de_bytes</c>: bytes that the library lends.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeBytes
    {
        public void* Data;
        public UIntPtr Length;

        public static byte[][] CopyAll(NativeBytes* rows, UIntPtr count)
        {
            var copies = new byte[(int)count][];
            for (int row = 0; row < copies.Length; row++)
            {
                copies[row] = rows[row].ToArray();
            }
            return copies;
        }

        /// <summary>Each segment's array is used again, if it is long enough.</summary>
        public static ReadOnlySpan<ArraySegment<byte>> CopyAll(NativeBytes* rows, UIntPtr count,
            ref ArraySegment<byte>[] buffer)
        {
            Interop.Reserve(ref buffer, (int)count);
            for (int row = 0; row < (int)count; row++)
            {
                byte[] bytes = buffer[row].Array;
                int length = rows[row].Copy(ref bytes).Length;
                buffer[row] = new ArraySegment<byte>(bytes, 0, length);
            }
            return new ReadOnlySpan<ArraySegment<byte>>(buffer, 0, (int)count);
        }

        public byte[] ToArray() => Interop.Copy<byte>(Data, Length);

        public ReadOnlySpan<byte> Copy(ref byte[] buffer) => Interop.Copy(Data, Length, ref buffer);
    }
}
