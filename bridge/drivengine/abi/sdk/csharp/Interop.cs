using System;
using System.Text;

namespace DrivEngine
{
    /// <summary>What the generated methods share: statuses, text and lent arrays.</summary>
    internal static unsafe class Interop
    {
        // Half of a surrogate pair is an error, rather than a question mark in a name.
        private static readonly UTF8Encoding Strict = new UTF8Encoding(false, true);

        /// <summary>Call it on the thread that made the call, which has its message.</summary>
        public static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new DrivEngineException(status, Text(Native.de_error_message()));
            }
        }

        public static byte Byte(bool truth) => truth ? (byte)1 : (byte)0;

        /// <summary>With a zero at its end. <c>name</c> is that of the parameter.</summary>
        public static byte[] Utf8(string text, string name)
        {
            if (text == null)
            {
                throw new ArgumentNullException(name);
            }
            if (text.IndexOf('\0') >= 0)
            {
                throw new ArgumentException("text may not hold a zero, which would end it", name);
            }
            return Strict.GetBytes(text + '\0');
        }

        public static string Text(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
            {
                length++;
            }
            return Encoding.UTF8.GetString(text, length);
        }

        public static string[] Texts(byte** texts, UIntPtr count)
        {
            var copies = new string[(int)count];
            for (int row = 0; row < copies.Length; row++)
            {
                copies[row] = Text(texts[row]);
            }
            return copies;
        }

        public static T[] Copy<T>(void* rows, UIntPtr count) where T : struct
        {
            return new ReadOnlySpan<T>(rows, (int)count).ToArray();
        }

        public static ReadOnlySpan<T> Copy<T>(void* rows, UIntPtr count, ref T[] buffer)
            where T : struct
        {
            Reserve(ref buffer, (int)count);
            new ReadOnlySpan<T>(rows, (int)count).CopyTo(buffer);
            return new ReadOnlySpan<T>(buffer, 0, (int)count);
        }

        /// <summary>It keeps the rows, and leaves room to spare.</summary>
        public static void Reserve<T>(ref T[] buffer, int count)
        {
            if (buffer == null || buffer.Length < count)
            {
                Array.Resize(ref buffer, count + count / 2);
            }
        }
    }
}
