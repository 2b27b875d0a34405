using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Text;

namespace Cg;

/// <summary>The occurrences and relations of one file.</summary>
internal sealed class Document(string path, SourceText text, Symbols symbols)
{
    private readonly Dictionary<ISymbol, string> locals = new(SymbolEqualityComparer.Default);

    // Only "\n" ends a line for cg, and several other characters do for Roslyn.
    private readonly List<int> lineStarts = [0, .. Enumerable.Range(1, text.Length).Where(i => text[i - 1] == '\n')];

    public Scip Message { get; } = Scip.Document(path);

    public void Add(TextSpan span, Meaning meaning)
    {
        if (meaning.IsOpen)
        {
            Add(span, "cg-open\t", Role.Reference);
        }
        else if (meaning.Symbol is { } symbol)
        {
            Add(span, symbol, meaning.Role);
        }
    }

    public void Add(TextSpan span, ISymbol symbol, Role role)
    {
        symbol = Symbols.Written(symbol);
        if (symbol is INamespaceSymbol { IsGlobalNamespace: true })
        {
            return;
        }

        Add(span, Symbols.IsLocal(symbol) ? Local(symbol) : symbols.Name(symbol), role);
        if (role == Role.Definition && symbol is INamedTypeSymbol type)
        {
            foreach (var (below, above) in Hierarchy.Of(type))
            {
                Message.AddImplementation(symbols.Name(Symbols.Written(below)), symbols.Name(Symbols.Written(above)));
            }
        }
    }

    /// <summary>Tells cg that the file has unresolved names, and needs a package that was not read.</summary>
    public void AddMissing(string package) => Add(default, "cg-missing\t" + package, Role.Reference);

    /// <summary>Tells cg that a word of markup may be a name, though none that was resolved.</summary>
    public void AddUnknown(TextSpan word) => Add(word, "cg-unknown\t", Role.Reference);

    private void Add(TextSpan span, string symbol, Role role)
    {
        int found = lineStarts.BinarySearch(span.Start);
        int line = found < 0 ? ~found - 1 : found;
        Message.AddOccurrence(symbol, line, span.Start - lineStarts[line], span.End - lineStarts[line], role);
    }

    private string Local(ISymbol symbol)
    {
        locals.TryAdd(symbol, $"local {locals.Count}");
        return locals[symbol];
    }
}
