using System.Diagnostics;

namespace Cg;

/// <summary>
/// Writes a SCIP index of C# and Razor files. Its arguments are the plan, the repository and the output.
/// </summary>
/// <remarks>
/// No process survives a stack overflow, so the work is done in a second one. If that dies, it is run
/// again on one file at a time, with a journal that then names the file to leave out.
/// </remarks>
internal static class Program
{
    private const int MostCrashes = 8;

    private static int Main(string[] args)
    {
        if (args is [var plan, var repository, var output, var journal, .. var skipped])
        {
            new Indexer(repository, new Workers(journal, [.. skipped])).Write(Plan.Read(plan), output);
            return 0;
        }

        int status = Work([.. args, ""]);
        string log = args[^1] + ".journal";
        for (List<string> crashed = []; status != 0 && crashed.Count <= MostCrashes;)
        {
            File.WriteAllText(log, "");
            status = Work([.. args, log, .. crashed]);
            if (File.ReadAllText(log) is not { Length: > 0 } file)
            {
                break;
            }

            crashed.Add(file);
        }

        return status;
    }

    private static int Work(string[] args)
    {
        using var worker = Process.Start(Environment.ProcessPath!, [typeof(Program).Assembly.Location, .. args]);
        worker.WaitForExit();
        return worker.ExitCode;
    }
}
