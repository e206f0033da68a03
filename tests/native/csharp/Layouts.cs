// What the runtime makes of the binding's declarations, to be held against the C compiler's word.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using DrivEngine;
using static Scenes;

static class Layouts
{
    const BindingFlags Fields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
    static readonly Assembly Binding = typeof(Library).Assembly;

    // A struct's name and size, and then the name, offset and kind of each field.
    public static void Structs()
    {
        foreach (Type type in Binding.GetTypes().Where(it => it.IsLayoutSequential && !it.IsNested))
        {
            // Pinning fails unless it is the same in the runtime's memory as when it is marshalled.
            GCHandle.Alloc(Array.CreateInstance(type, 1), GCHandleType.Pinned).Free();
            var fields = type.GetFields(Fields).Select(
                it => $"{it.Name}:{Marshal.OffsetOf(type, it.Name)}:{KindOf(it.FieldType)}");
            Say(type.Name, Marshal.SizeOf(type), string.Join(" ", fields));
        }
    }

    // A function's name, and the kind of each parameter. The library must have it.
    public static void Imports()
    {
        MethodInfo[] imports =
            Binding.GetType("DrivEngine.Native").GetMethods(BindingFlags.Public | BindingFlags.Static);
        foreach (MethodInfo import in imports)
        {
            Marshal.Prelink(import);
            var kinds = import.GetParameters().Select(it => KindOf(it.ParameterType));
            Console.WriteLine(string.Join(" ", kinds.Prepend(import.Name)));
        }
    }

    static string KindOf(Type type)
    {
        if (type.IsPointer || type == typeof(IntPtr))
        {
            return "pointer";
        }
        Type plain = type.IsEnum ? Enum.GetUnderlyingType(type) : type;
        return plain.IsPrimitive ? plain.Name : $"struct{Marshal.SizeOf(plain)}";
    }
}
