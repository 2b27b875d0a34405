using System.Collections.Immutable;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Cg;

/// <summary>Compiles each project of a plan, with no analyzer and no generator but the SDK's for Razor.</summary>
internal sealed class Indexer(string repository, Workers workers)
{
    private const string TooComplex = "CS8078";

    // The compiler's time grows faster than the depth of a name or an expression.
    private const int MaxNesting = 1000;

    private static readonly CSharpCompilationOptions Options = new(
        OutputKind.ConsoleApplication, allowUnsafe: true, concurrentBuild: false, assemblyIdentityComparer: DesktopAssemblyIdentityComparer.Default);

    private readonly Libraries libraries = new(repository);
    private readonly List<Compilation> compilations = [];

    public void Write(Plan plan, string file)
    {
        using var output = File.Create(file);
        Scip.Header().WriteTo(output);
        foreach (var project in plan.Projects)
        {
            Index(project).WriteTo(output);
        }
    }

    /// <summary>Returns the key that a project must have for those that it refers to to show it their internals.</summary>
    private static ImmutableArray<byte> KeyOf(Project project, IEnumerable<Compilation> referred) =>
        referred.SelectMany(other => other.Assembly.GetAttributes())
            .Where(attribute => attribute.AttributeClass?.Name == "InternalsVisibleToAttribute")
            .Select(attribute => attribute.ConstructorArguments is [{ Value: string name }] && AssemblyIdentity.TryParseDisplayName(name, out var friend) ? friend : null)
            .FirstOrDefault(friend => friend is { HasPublicKey: true } && friend.Name.Equals(project.Assembly, StringComparison.OrdinalIgnoreCase))
            ?.PublicKey ?? [];

    /// <summary>Whether a tree is nested too deeply. Chains of operators and of else-if cost little, and a call counts with its name.</summary>
    private static bool IsTooDeep(SyntaxTree tree)
    {
        var waiting = new Stack<(SyntaxNode Node, int Depth)>([(tree.GetRoot(), 0)]);
        while (waiting.TryPop(out var next))
        {
            if (next.Depth > MaxNesting)
            {
                return true;
            }

            bool isFree = next.Node is BinaryExpressionSyntax or ElseClauseSyntax or IfStatementSyntax or InvocationExpressionSyntax;
            foreach (var child in next.Node.ChildNodes())
            {
                waiting.Push((child, next.Depth + (isFree ? 0 : 1)));
            }
        }

        return false;
    }

    /// <summary>Returns an error that may have cost a file some of its names, and that no missing package explains.</summary>
    private static Diagnostic? FirstError(SemanticModel model, List<Meaning> meanings, Missing missing) =>
        (meanings.Exists(meaning => meaning.Symbol is null) && missing.IsNothing ? model.GetDiagnostics() : model.GetSyntaxDiagnostics())
            .FirstOrDefault(fault => fault.Severity == DiagnosticSeverity.Error);

    private Scip Index(Project project)
    {
        var (references, unread) = libraries.Of(project);
        var referred = project.References.Select(place => compilations[place]).ToList();
        var parsing = new CSharpParseOptions(LanguageVersion.Preview, DocumentationMode.None, preprocessorSymbols: project.Constants.Where(SyntaxFacts.IsValidIdentifier));
        var trees = workers.Map([.. project.Sources.Where(file => !Razor.Reads(file))], file => Parse(file, parsing));
        Compilation compilation = CSharpCompilation.Create(
            project.Assembly,
            [.. trees, CSharpSyntaxTree.ParseText(project.Preamble, parsing)],
            [.. references, .. referred.Select(other => other.ToMetadataReference())],
            Options.WithCryptoPublicKey(KeyOf(project, referred)));

        var pages = project.Sources.Where(Razor.Reads).ToDictionary(file => file, Read);
        var sources = trees.ToDictionary(tree => tree.FilePath);
        var translations = pages.Count == 0 ? [] : Razor.Translate(project, compilation, parsing, pages, workers);
        foreach (var (file, translation) in translations)
        {
            sources.Add(file, translation.Tree);
        }

        compilation = compilation.AddSyntaxTrees(translations.Values.Select(translation => translation.Tree));
        compilations.Add(compilation);

        var symbols = new Symbols();
        var missing = new Missing(compilation, unread);
        var index = new Scip();
        workers.Map([.. project.Indexed.Where(sources.ContainsKey)], file =>
        {
            var model = compilation.GetSemanticModel(sources[file]);
            var meanings = new Walker(model).Meanings().ToList();
            var document = new Document(file, pages.GetValueOrDefault(file) ?? model.SyntaxTree.GetText(), symbols);
            if (pages.TryGetValue(file, out var page))
            {
                new Page(file, page, document).Add(model, meanings, translations[file].IsWhole);
            }
            else
            {
                meanings.ForEach(meaning => document.Add(meaning.Token.Span, meaning));
            }

            missing.Of(model, meanings).ForEach(document.AddMissing);
            if ((FirstError(model, meanings, missing) ?? translations.GetValueOrDefault(file)?.Error) is { } error)
            {
                document.Message.AddError(error.Id);
            }

            return document.Message;
        }).ForEach(index.AddDocument);
        foreach (var (symbol, signature) in symbols.Signatures())
        {
            index.AddExternal(symbol, signature);
        }

        return index;
    }

    private SourceText Read(string file) => SourceText.From(File.ReadAllText(Path.Combine(repository, file)), System.Text.Encoding.UTF8);

    /// <summary>Returns null if the file is too complex.</summary>
    private SyntaxTree? Parse(string file, CSharpParseOptions options)
    {
        var tree = CSharpSyntaxTree.ParseText(Read(file), options, file);
        return IsTooDeep(tree) || tree.GetDiagnostics().Any(fault => fault.Id == TooComplex) ? null : tree;
    }
}
