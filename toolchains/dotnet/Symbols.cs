using System.Collections.Concurrent;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Cg;

/// <summary>Gives Roslyn's symbols their names in SCIP.</summary>
/// <remarks>
/// The package of a symbol with source is the place of its declaration. That tells apart overloads and the
/// namesakes of other projects, and is the same in all projects that compile a file.
/// </remarks>
internal sealed class Symbols
{
    private static readonly SymbolDisplayFormat SignatureFormat = SymbolDisplayFormat.MinimallyQualifiedFormat
        .RemoveMemberOptions(SymbolDisplayMemberOptions.IncludeContainingType)
        .AddParameterOptions(SymbolDisplayParameterOptions.IncludeExtensionThis);

    private readonly ConcurrentDictionary<ISymbol, string> names = new(SymbolEqualityComparer.Default);

    /// <summary>Returns the symbol that a use of one stands for in the source.</summary>
    public static ISymbol Written(ISymbol symbol) => symbol switch
    {
        IAliasSymbol alias => Written(alias.Target),
        IMethodSymbol { ReducedFrom: { } extension } => Written(extension),
        IMethodSymbol { PartialDefinitionPart: { } part } => part.OriginalDefinition,
        IPropertySymbol { PartialDefinitionPart: { } part } => part.OriginalDefinition,
        IMethodSymbol { MethodKind: MethodKind.Constructor } constructor when !IsWrittenOut(constructor) => constructor.ContainingType.OriginalDefinition,
        IParameterSymbol parameter when PropertyOf(parameter.OriginalDefinition) is { } property => property,
        _ => symbol.OriginalDefinition,
    };

    /// <summary>Whether no other file can name a symbol, or it is nothing that a graph holds.</summary>
    public static bool IsLocal(ISymbol symbol) =>
        symbol is not (INamespaceSymbol or INamedTypeSymbol or IMethodSymbol or IPropertySymbol or IFieldSymbol or IEventSymbol)
            or IMethodSymbol { MethodKind: MethodKind.LocalFunction or MethodKind.AnonymousFunction or MethodKind.BuiltinOperator }
            or { ContainingType: { IsAnonymousType: true } or { IsTupleType: true } };

    /// <summary>Returns the name of a symbol that is <see cref="Written"/>, and not local.</summary>
    public string Name(ISymbol symbol) => names.GetOrAdd(symbol, s => $"cg-roslyn nuget {PackageOf(s).Replace(" ", "  ", StringComparison.Ordinal)} . {Descriptors(s)}");

    /// <summary>Returns how each library's symbol that was named is declared.</summary>
    public IEnumerable<(string Symbol, string Signature)> Signatures() =>
        names.Where(named => named.Key is not INamespaceSymbol && !named.Key.Locations.Any(at => at.IsInSource))
            .Select(named => (named.Value, named.Key.ToDisplayString(SignatureFormat)));

    private static bool IsWrittenOut(IMethodSymbol constructor) =>
        constructor.DeclaringSyntaxReferences.Any(declaration => declaration.GetSyntax() is ConstructorDeclarationSyntax);

    /// <summary>Returns the property that a record's parameter makes or sets.</summary>
    private static ISymbol? PropertyOf(IParameterSymbol parameter) =>
        parameter.ContainingSymbol is IMethodSymbol { MethodKind: MethodKind.Constructor, ContainingType: { IsRecord: true } record }
            ? record.GetMembers(parameter.Name).FirstOrDefault(member => member.Locations.SequenceEqual(parameter.Locations))
            : null;

    private static string PackageOf(ISymbol symbol) => symbol switch
    {
        INamespaceSymbol => ".",
        // The compiler's own members of a record or a delegate are placed at their type.
        { Locations: [{ SourceTree: { } tree } at, ..] } => $"{tree.FilePath}:{at.SourceSpan.Start}",
        _ => symbol.ContainingAssembly?.Name ?? ".",
    };

    private static string Descriptors(ISymbol? symbol) => symbol switch
    {
        null or INamespaceSymbol { IsGlobalNamespace: true } => "",
        _ => Descriptors(symbol.ContainingSymbol) + Escape(NameOf(symbol)) + symbol switch
        {
            INamespaceSymbol => "/",
            ITypeSymbol => "#",
            IMethodSymbol => "().",
            _ => ".",
        },
    };

    private static string NameOf(ISymbol symbol) =>
        symbol is IMethodSymbol { MethodKind: MethodKind.Constructor or MethodKind.StaticConstructor } ? symbol.ContainingType.Name : symbol.Name;

    private static string Escape(string name) =>
        name.Length > 0 && name.All(c => char.IsAscii(c) && SyntaxFacts.IsIdentifierPartCharacter(c))
            ? name
            : $"`{name.Replace("`", "``", StringComparison.Ordinal)}`";
}
