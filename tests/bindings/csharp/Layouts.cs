// Prints C that compiles only if the headers lay out each struct as this runtime does.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Riposte;

static class Layouts
{
    const BindingFlags AllFields =
        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    static readonly Dictionary<Type, string> Renamed = new Dictionary<Type, string>
    {
        [typeof(ClientEvent)] = "event",
        [typeof(ClientInput)] = "input",
        [typeof(ResolvedAddress)] = "resolution",
    };

    static void Main()
    {
        Console.WriteLine("#include <riposte/director.h>");
        foreach (Type type in typeof(Client).Assembly.GetExportedTypes().Where(IsInTheHeaders))
        {
            // Only what is blittable can be pinned.
            GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();
            string name = "rp_" + (Renamed.ContainsKey(type) ? Renamed[type] : Snake(type.Name));
            Claim($"sizeof({name}) == {Marshal.SizeOf(type)}");
            foreach (FieldInfo field in type.GetFields(AllFields))
            {
                string member = Snake(Regex.Replace(field.Name, "Pointer$", ""));
                Claim($"offsetof({name}, {member}) == {Marshal.OffsetOf(type, field.Name)}");
                Claim($"sizeof((({name} *)0)->{member}) == {SizeOf(field.FieldType)}");
            }
        }
    }

    static bool IsInTheHeaders(Type type) =>
        type.IsValueType && !type.IsEnum && !type.IsNested
        && !Regex.IsMatch(type.Name, @"Array\d+$|^(Utf8|Rotation|Datum)$");

    static int SizeOf(Type type) =>
        type.IsPointer ? IntPtr.Size
                       : Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);

    static string Snake(string name) =>
        Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

    static void Claim(string claim) => Console.WriteLine($"_Static_assert({claim}, \"{claim}\");");
}
