using System.Diagnostics.CodeAnalysis;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Diagnostics;
using Microsoft.CodeAnalysis.Text;
using Microsoft.NET.Sdk.Razor.SourceGenerators;

namespace Cg;

/// <summary>The C# of a Razor file, and the first error in its markup.</summary>
internal sealed record Translation(SyntaxTree Tree, Diagnostic? Error)
{
    /// <summary>Whether the compiler reads all the code of the file. An error or a branch of #if can hide some.</summary>
    public bool IsWhole => Error is null && !Tree.GetDiagnostics().Any(fault => fault.Severity == DiagnosticSeverity.Error)
        && Tree.GetRoot().GetFirstDirective(directive => directive is BranchingDirectiveTriviaSyntax { BranchTaken: false }) is null;
}

/// <summary>Translates views, pages and components to C#, with the generator that the SDK's build uses.</summary>
internal static class Razor
{
    /// <summary>Ends the path of a translation.</summary>
    public const string Suffix = ".razor-output";

    // This error also arises in sound markup, at @bind-Value on a component that is missing.
    private const string Unbound = "RZ9991";

    public static bool Reads(string file) => Path.GetExtension(file).ToUpperInvariant() is ".RAZOR" or ".CSHTML";

    /// <summary>Returns the path by which the translation's #line directives name a file.</summary>
    public static string Rooted(string file) => "/" + file;

    /// <summary>Returns the translation of each page that has one.</summary>
    public static Dictionary<string, Translation> Translate(
        Project project, Compilation compilation, CSharpParseOptions parsing, Dictionary<string, SourceText> pages, Workers workers)
    {
        Dictionary<string, Translation> Run(IEnumerable<string> files)
        {
            var driver = CSharpGeneratorDriver.Create(
                [new RazorSourceGenerator().AsSourceGenerator()], files.Select(file => new Input(Rooted(file), pages[file])), parsing, new Settings(project));
            var result = driver.RunGenerators(compilation).GetRunResult().Results[0];
            var errors = result.Diagnostics.Where(fault => fault.Severity == DiagnosticSeverity.Error && fault.Id != Unbound)
                .ToLookup(fault => Unrooted(fault.Location.GetLineSpan().Path));
            return result.Exception is { } fault
                ? throw new InvalidOperationException("Razor's compiler failed", fault)
                : result.GeneratedSources.Select(source => (File: OriginOf(source.SyntaxTree), source.SyntaxTree)).Where(source => pages.ContainsKey(source.File))
                    .ToDictionary(source => source.File, source => new Translation(source.SyntaxTree.WithFilePath(source.File + Suffix), errors[source.File].FirstOrDefault()));
        }

        // Components see each other, so they are translated together. If that fails, each is tried alone to find the cause.
        Dictionary<string, Translation>? Together(string step, IEnumerable<string> files) => workers.Map([$"{project.Folder} ({step})"], _ => Run(files)).FirstOrDefault();
        return Together("all Razor files", pages.Keys)
            ?? Together("sound Razor files", workers.Map([.. pages.Keys], file => Run([file]).Count > 0 ? file : null))
            ?? [];
    }

    private static string OriginOf(SyntaxTree translation) =>
        Unrooted((translation.GetRoot().GetFirstDirective() as PragmaChecksumDirectiveTriviaSyntax)?.File.ValueText);

    private static string Unrooted(string? path) => path?.Replace('\\', '/').TrimStart('/') ?? "";

    private sealed class Input(string path, SourceText text) : AdditionalText
    {
        public override string Path => path;

        public override SourceText GetText(CancellationToken cancellationToken = default) => text;
    }

    /// <summary>What MSBuild tells the generator.</summary>
    private sealed class Settings(Project project) : AnalyzerConfigOptionsProvider
    {
        public override AnalyzerConfigOptions GlobalOptions { get; } = new Values(new()
        {
            ["build_property.RootNamespace"] = project.RootNamespace,
            ["build_property.RazorLangVersion"] = "Latest",
            ["build_property.MSBuildProjectDirectory"] = Rooted(project.Folder),
        });

        public override AnalyzerConfigOptions GetOptions(SyntaxTree tree) => new Values([]);

        public override AnalyzerConfigOptions GetOptions(AdditionalText textFile)
        {
            string inProject = Path.GetRelativePath(Rooted(project.Folder), textFile.Path);
            return new Values(new() { ["build_metadata.AdditionalFiles.TargetPath"] = Convert.ToBase64String(Encoding.UTF8.GetBytes(inProject)) });
        }
    }

    private sealed class Values(Dictionary<string, string> values) : AnalyzerConfigOptions
    {
        public override bool TryGetValue(string key, [NotNullWhen(true)] out string? value) => values.TryGetValue(key, out value);
    }
}
