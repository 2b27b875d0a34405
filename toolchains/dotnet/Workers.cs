namespace Cg;

/// <summary>Runs the compiler on files, so that a file which it fails on harms no other.</summary>
/// <param name="journal">Holds the name of the file at hand, or is "" to work on several at once.</param>
/// <param name="skipped">The files that ended an earlier run.</param>
internal sealed class Workers(string journal, HashSet<string> skipped)
{
    // As much as csc has. With more, it would spend minutes on nesting that it otherwise refuses.
    private const int StackBytes = 8 << 20;

    /// <summary>Returns the results in the order of the files, but for those that have none.</summary>
    public List<T> Map<T>(IReadOnlyList<string> files, Func<string, T?> work)
        where T : class
    {
        var results = new T?[files.Count];
        int taken = -1;
        void Drain()
        {
            for (int i; (i = Interlocked.Increment(ref taken)) < files.Count;)
            {
                results[i] = skipped.Contains(files[i]) ? null : Attempt(files[i], work);
            }
        }

        int count = Math.Min(files.Count, journal.Length > 0 ? 1 : Environment.ProcessorCount);
        var threads = Enumerable.Range(0, count).Select(_ => new Thread(Drain, StackBytes)).ToList();
        threads.ForEach(thread => thread.Start());
        threads.ForEach(thread => thread.Join());
        return [.. results.OfType<T>()];
    }

    private T? Attempt<T>(string file, Func<string, T?> work)
        where T : class
    {
        Note(file);
        try
        {
            return work(file);
        }
        catch (Exception fault) when (fault is not OutOfMemoryException)
        {
            Console.Error.WriteLine($"{file} is left out: {fault}");
            return null;
        }
        finally
        {
            Note("");
        }
    }

    private void Note(string file)
    {
        if (journal.Length > 0)
        {
            File.WriteAllText(journal, file);
        }
    }
}
