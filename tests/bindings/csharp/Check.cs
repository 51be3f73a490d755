using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Riposte;

// Runs every public static method of each class whose name ends with "Tests".
// Usage: Tests.exe ADDRESS_WITH_BOTS ADDRESS_WITHOUT
static class Check
{
    public static string Address { get; private set; }
    public static string QuietAddress { get; private set; }

    static int Main(string[] arguments)
    {
        Address = arguments[0];
        QuietAddress = arguments[1];
        MethodInfo[] tests = typeof(Check).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .ToArray();
        return tests.Count(Passes) == tests.Length ? 0 : 1;
    }

    public static void That(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds)
            throw new Exception($"line {line} does not hold");
    }

    public static void Equal<T>(T actual, T expected, [CallerLineNumber] int line = 0)
    {
        if (!actual.Equals(expected))
            throw new Exception($"line {line}: {actual} is not {expected}");
    }

    public static void Near(float actual, float expected, float tolerance = 0.001f,
                            [CallerLineNumber] int line = 0)
    {
        if (!(Math.Abs(actual - expected) <= tolerance))
            throw new Exception($"line {line}: {actual} is not near {expected}");
    }

    public static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new Exception($"line {line} does not throw {typeof(T).Name}");
    }

    public static void Fails(Result result, string words, Action action,
                             [CallerLineNumber] int line = 0)
    {
        RiposteException exception = Throws<RiposteException>(action, line);
        if (exception.Result != result || !exception.Message.Contains(words))
            throw new Exception($"line {line}: {exception.Result}: {exception.Message}");
    }

    static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            Console.WriteLine($"ok {test.Name}");
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
            return false;
        }
    }
}
