using System;

namespace DrivEngine
{
    /// <summary>A list that can be seen as a span, as that of .NET Standard cannot.</summary>
    internal sealed class Rows<T>
    {
        private T[] _rows = new T[16];

        public int Count { get; private set; }

        public Span<T> Span => new Span<T>(_rows, 0, Count);

        public T this[int row] => _rows[row];

        public void Add(T row)
        {
            Interop.Reserve(ref _rows, Count + 1);
            _rows[Count++] = row;
        }

        public void RemoveAt(int row)
        {
            Array.Copy(_rows, row + 1, _rows, row, Count - row - 1);
            _rows[--Count] = default(T);
        }

        /// <summary>Leave it with so many rows, all of them zero.</summary>
        public void Reset(int count = 0)
        {
            Array.Clear(_rows, 0, Count);
            Interop.Reserve(ref _rows, count);
            Count = count;
        }
    }
}
