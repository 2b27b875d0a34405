using Microsoft.CodeAnalysis;

namespace Cg;

/// <summary>Finds what members override and implement.</summary>
internal static class Hierarchy
{
    /// <summary>Returns the pairs that a type brings about. With an interface that it adds, those can be of its base's members.</summary>
    public static IEnumerable<(ISymbol Below, ISymbol Above)> Of(INamedTypeSymbol type)
    {
        foreach (var member in type.GetMembers().Where(IsWritten))
        {
            if (Overridden(member) is { } above)
            {
                yield return (member, above);
            }
        }

        foreach (var wanted in type.AllInterfaces.SelectMany(contract => contract.GetMembers()).Where(IsWritten))
        {
            if (type.FindImplementationForInterfaceMember(wanted) is { Locations: [{ IsInSource: true }, ..] } found
                && IsWritten(found) && !SymbolEqualityComparer.Default.Equals(found, wanted))
            {
                yield return (found, wanted);
            }
        }
    }

    private static bool IsWritten(ISymbol member) => !member.IsImplicitlyDeclared && member is not IMethodSymbol { AssociatedSymbol: not null };

    private static ISymbol? Overridden(ISymbol member) => member switch
    {
        IMethodSymbol method => method.OverriddenMethod,
        IPropertySymbol property => property.OverriddenProperty,
        IEventSymbol signal => signal.OverriddenEvent,
        _ => null,
    };
}
