// Generated from drivengine.h by `make generate`. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace DrivEngine
{
    /// <summary>The calls that belong to no object.</summary>
    public static unsafe class Library
    {
        /// <summary>That of the header from which this binding was made.</summary>
        public const uint ApiVersion = 2;

        // The library

        /// <summary>Pass <c>ApiVersion</c>. It is <c>Status.Ok</c> if the library has all that the
        /// header declares.</summary>
        public static void CheckVersion(uint apiVersion)
        {
            Interop.Check(Native.de_check_version(apiVersion));
        }

        /// <summary>Load the runtime, which takes up to a second. It is the only time at which
        /// files are read. Any call below does this by itself; call it earlier to choose the
        /// moment. In a process that has a Python of its own, start that one first. Never unload
        /// the library.</summary>
        public static void StartUp(string runtimeFolder = null)
        {
            Library.CheckVersion(Library.ApiVersion);
            fixed (byte* runtimeFolderText =
                runtimeFolder == null ? null : Interop.Utf8(runtimeFolder, nameof(runtimeFolder)))
            {
                var options = default(NativeStartOptions);
                options.Size = (uint)sizeof(NativeStartOptions);
                options.RuntimeFolder = runtimeFolderText;
                Interop.Check(Native.de_start_up(&options));
            }
        }

        // Editing: commands and their history

        /// <summary>The JSON Schema of a script's line, and so of every command.</summary>
        public static string ScriptSchema()
        {
            Library.CheckVersion(Library.ApiVersion);
            var json = default(byte*);
            Interop.Check(Native.de_script_schema(&json));
            return Interop.Text(json);
        }
    }
}
