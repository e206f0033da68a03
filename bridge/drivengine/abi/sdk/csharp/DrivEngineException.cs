using System;

namespace DrivEngine
{
    /// <summary>A call has failed, and has changed nothing. The message names the cause.</summary>
    public sealed class DrivEngineException : Exception
    {
        public DrivEngineException(Status status, string message) : base(message)
        {
            Status = status;
        }

        public Status Status { get; }
    }
}
