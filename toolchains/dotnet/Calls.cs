using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Cg;

/// <summary>Finds what a call runs, also where a library is missing.</summary>
/// <remarks>
/// With an argument of a missing type, Roslyn gives up on a method that has no rival, and may choose an
/// overload only because it cannot see that another fits. So such a call is judged by its known arguments alone.
/// </remarks>
internal sealed class Calls(SemanticModel model)
{
    /// <summary>Returns the target of a call whose callee is a node, or null if that is not certain.</summary>
    public ISymbol? Target(SyntaxNode callee, IReadOnlyList<ArgumentSyntax> arguments)
    {
        var info = model.GetSymbolInfo(callee);
        if (info.Symbol is not (null or IMethodSymbol or IPropertySymbol { IsIndexer: true }))
        {
            return info.Symbol; // a delegate
        }

        var group = model.GetMemberGroup(callee).Concat(info.CandidateSymbols).ToList();
        if (info.Symbol is { } chosen && (group.Count < 2 || !arguments.Any(argument => IsUnknown(argument.Expression))))
        {
            return chosen;
        }

        if (info.CandidateReason is not (CandidateReason.None or CandidateReason.OverloadResolutionFailure or CandidateReason.Ambiguous or CandidateReason.LateBound))
        {
            return null;
        }

        var fitting = group.Where(candidate => model.IsAccessible(callee.SpanStart, candidate) && MayTake(candidate, arguments))
            .Select(Symbols.Written).Distinct(SymbolEqualityComparer.Default).ToList();
        fitting.RemoveAll(above => fitting.Exists(below => Hides(below, above)));
        // A library's overloads are one symbol in the graph.
        return fitting is [var first, .. var rest] && rest.All(other => first.Locations[0].IsInMetadata && Same(first.ContainingType, other.ContainingType))
            ? first
            : null;
    }

    /// <summary>Whether a call that has no target is known to mean nothing that the compiler sees, as with a missing library's extension method.</summary>
    public bool RulesOut(ExpressionSyntax callee, IReadOnlyList<ArgumentSyntax> arguments)
    {
        var group = model.GetMemberGroup(callee).Concat(model.GetSymbolInfo(callee).CandidateSymbols).ToList();
        return group.Count > 0
            ? group.TrueForAll(candidate => candidate is IMethodSymbol && !MayTake(candidate, arguments))
            : callee is MemberAccessExpressionSyntax access && model.GetTypeInfo(access.Expression).Type is { TypeKind: not TypeKind.Dynamic } owner && !IsOpen(owner);
    }

    /// <summary>Whether a type is missing, or is made of one that is.</summary>
    public static bool IsMissing(ITypeSymbol? type) => type switch
    {
        IErrorTypeSymbol => true,
        IArrayTypeSymbol array => IsMissing(array.ElementType),
        INamedTypeSymbol named => named.TypeArguments.Any(IsMissing),
        _ => false,
    };

    /// <summary>Whether it is not known what a type converts to.</summary>
    private static bool IsOpen(ITypeSymbol? type) =>
        type is not null && (IsMissing(type) || type.AllInterfaces.Any(IsMissing) || IsOpen(type.BaseType));

    private static bool Same(ISymbol? a, ISymbol? b) => SymbolEqualityComparer.Default.Equals(a?.OriginalDefinition, b?.OriginalDefinition);

    private static bool Hides(ISymbol below, ISymbol above) =>
        below is IMethodSymbol { OverriddenMethod: { } overridden } && (Same(overridden, above) || Hides(overridden, above));

    private static bool IsGeneric(ITypeSymbol type) => type switch
    {
        ITypeParameterSymbol parameter => parameter.DeclaringMethod is not null,
        IArrayTypeSymbol array => IsGeneric(array.ElementType),
        INamedTypeSymbol named => named.TypeArguments.Any(IsGeneric),
        _ => false,
    };

    private bool IsUnknown(ExpressionSyntax argument) => argument switch
    {
        LambdaExpressionSyntax { ExpressionBody: { } result } => IsUnknown(result),
        _ => IsOpen(model.GetTypeInfo(argument).Type),
    };

    private bool MayTake(ISymbol candidate, IReadOnlyList<ArgumentSyntax> arguments)
    {
        var parameters = candidate switch
        {
            IMethodSymbol method => method.Parameters,
            IPropertySymbol indexer => indexer.Parameters,
            _ => [],
        };
        var unfilled = parameters.Where(parameter => !parameter.IsOptional && !parameter.IsParams).Select(parameter => parameter.Ordinal).ToHashSet();
        foreach (var (i, argument) in arguments.Index())
        {
            var parameter = argument.NameColon is { } label
                ? parameters.FirstOrDefault(parameter => parameter.Name == label.Name.Identifier.ValueText)
                : parameters.FirstOrDefault(parameter => parameter.Ordinal == i || (parameter.IsParams && parameter.Ordinal < i));
            if (parameter is null || !MayTake(parameter, argument))
            {
                return false;
            }

            unfilled.Remove(parameter.Ordinal);
        }

        return unfilled.Count == 0;
    }

    private bool MayTake(IParameterSymbol parameter, ArgumentSyntax argument)
    {
        if (parameter.RefKind == RefKind.Out != argument.RefKindKeyword.IsKind(SyntaxKind.OutKeyword))
        {
            return false;
        }

        return MayBe(parameter.Type, argument.Expression) || (parameter.IsParams && parameter.Type switch
        {
            IArrayTypeSymbol array => MayBe(array.ElementType, argument.Expression),
            INamedTypeSymbol { TypeArguments: [var element] } => MayBe(element, argument.Expression),
            _ => true,
        });
    }

    private bool MayBe(ITypeSymbol wanted, ExpressionSyntax argument)
    {
        if (IsMissing(wanted) || wanted is ITypeParameterSymbol)
        {
            return true;
        }

        if (argument is AnonymousFunctionExpressionSyntax)
        {
            return wanted.TypeKind == TypeKind.Delegate || wanted.Name is "Expression" or "Delegate" or "Object";
        }

        var given = model.GetTypeInfo(argument).Type;
        return given is null || IsOpen(given) || IsGeneric(wanted) || argument is DeclarationExpressionSyntax
            || model.ClassifyConversion(argument, wanted).IsImplicit;
    }
}
