using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Cg;

/// <summary>Finds the packages that a project's unresolved names may come from.</summary>
internal sealed class Missing
{
    private readonly List<string> unread;
    private readonly Lazy<List<string>> everywhere;
    private readonly Lazy<bool> anywhere;

    /// <param name="compilation">The project.</param>
    /// <param name="unread">Those of its packages that were not found.</param>
    public Missing(Compilation compilation, List<string> unread)
    {
        this.unread = unread;
        everywhere = new(() => [.. compilation.SyntaxTrees.SelectMany(tree => Unresolved(compilation.GetSemanticModel(tree), global: true))]);
        anywhere = new(() => compilation.SyntaxTrees.Any(tree => Unresolved(compilation.GetSemanticModel(tree), global: false).Any()));
    }

    public bool IsNothing => unread.Count == 0 && everywhere.Value.Count == 0 && !anywhere.Value;

    /// <summary>
    /// Returns what a file's broken usings name. If the whole project has none, any package may be the cause,
    /// since many add extension methods to the framework's namespaces.
    /// </summary>
    public List<string> Of(SemanticModel model, List<Meaning> meanings)
    {
        if (meanings.TrueForAll(meaning => meaning.Symbol is not null))
        {
            return [];
        }

        List<string> namespaces = [.. Unresolved(model, global: false), .. everywhere.Value];
        var named = unread.Intersect(Usings(model.SyntaxTree).Select(directive => directive.Name?.ToString() ?? "")); // the repository may add to a package's namespace
        return namespaces.Count == 0 && !anywhere.Value ? unread : [.. namespaces.SelectMany(PackagesOf).Union(named)];
    }

    private static IEnumerable<UsingDirectiveSyntax> Usings(SyntaxTree tree) =>
        tree.GetRoot().DescendantNodes(node => node is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax).OfType<UsingDirectiveSyntax>();

    private static IEnumerable<string> Unresolved(SemanticModel model, bool global) =>
        Usings(model.SyntaxTree)
            .Where(directive => directive.GlobalKeyword.IsKind(SyntaxKind.GlobalKeyword) == global)
            .Select(directive => directive.Name).OfType<NameSyntax>()
            .Where(name => !name.IsMissing && model.GetSymbolInfo(name).Symbol is null or IErrorTypeSymbol)
            .Select(name => name.ToString().Split("::")[^1]);

    /// <summary>Returns the packages that are named most like a namespace, or else the namespace.</summary>
    private IEnumerable<string> PackagesOf(string name)
    {
        string[] parts = name.Split('.');
        int least = parts[0] is "Microsoft" or "System" ? Math.Clamp(parts.Length, 2, 3) : 1;
        var likest = unread
            .GroupBy(package => package.Split('.').Zip(parts).TakeWhile(pair => pair.First.Equals(pair.Second, StringComparison.OrdinalIgnoreCase)).Count())
            .Where(group => group.Key >= least).MaxBy(group => group.Key);
        return likest is null ? [name] : likest.GroupBy(package => package.Split('.').Length == likest.Key).MaxBy(whole => whole.Key)!;
    }
}
