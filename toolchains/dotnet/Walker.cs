using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;

namespace Cg;

/// <summary>A token and what it means. Its symbol is null if it is a name that the compiler could not resolve.</summary>
/// <remarks>An open name stays a possible place for its namesakes, and the syntax tier must not take it for one of them.</remarks>
internal readonly record struct Meaning(SyntaxToken Token, ISymbol? Symbol, Role Role = Role.Reference, bool IsOpen = false);

/// <summary>Finds the meaning of each token of a file that declares or uses a symbol.</summary>
internal sealed class Walker(SemanticModel model)
{
    private readonly Calls calls = new(model);

    /// <summary>The meaning of a word that is known, and names no symbol.</summary>
    private ISymbol Nothing => model.Compilation.DynamicType;

    public IEnumerable<Meaning> Meanings() => model.SyntaxTree.GetRoot().DescendantNodes().SelectMany(node => node switch
    {
        IdentifierNameSyntax { IsVar: true } or SimpleNameSyntax { IsMissing: true } => [],
        SimpleNameSyntax name => Named(name),
        _ => Declared(node).Concat(Unnamed(node).Where(use => use.Symbol is { } symbol && !Symbols.IsLocal(symbol))),
    });

    /// <summary>Returns the whole of a dotted name of which a node is the last part.</summary>
    private static ExpressionSyntax Whole(SimpleNameSyntax name) => name.Parent switch
    {
        MemberAccessExpressionSyntax access when access.Name == name => access,
        QualifiedNameSyntax qualified when qualified.Right == name => qualified,
        AliasQualifiedNameSyntax qualified when qualified.Name == name => qualified,
        MemberBindingExpressionSyntax binding => binding,
        _ => name,
    };

    private static SyntaxToken NameOf(SyntaxNode node) => node switch
    {
        IndexerDeclarationSyntax indexer => indexer.ThisKeyword,
        OperatorDeclarationSyntax declared => declared.OperatorKeyword,
        ConversionOperatorDeclarationSyntax declared => declared.OperatorKeyword,
        _ => node.ChildTokens().FirstOrDefault(token => token.IsKind(SyntaxKind.IdentifierToken)),
    };

    /// <summary>Keeps what the repository declares: every sum and subscript of a library's would only be noise.</summary>
    private static Meaning[] Own(SyntaxToken token, params ISymbol?[] symbols) =>
        [.. symbols.Where(symbol => symbol is { IsImplicitlyDeclared: false, Locations: [{ IsInSource: true }, ..] }).Select(symbol => new Meaning(token, symbol))];

    /// <summary>Whether a member of an anonymous type or a tuple takes its name from another symbol, as in new { cart.Total }.</summary>
    private static bool IsProjected(ISymbol symbol) =>
        symbol is { ContainingType: { IsAnonymousType: true } or { IsTupleType: true }, Locations: [{ SourceTree: { } tree } at, ..] }
        && tree.GetRoot().FindToken(at.SourceSpan.Start).Parent is IdentifierNameSyntax { Parent: not (NameEqualsSyntax or NameColonSyntax) };

    private Meaning[] Declared(SyntaxNode node) =>
        NameOf(node) is { Span.Length: > 0 } name && model.GetDeclaredSymbol(node) is { } symbol ? [new(name, symbol, Role.Definition)] : [];

    private Meaning[] Named(SimpleNameSyntax name)
    {
        var whole = Whole(name);
        var symbol = whole.Parent switch
        {
            InvocationExpressionSyntax call when whole is IdentifierNameSyntax { Identifier.Text: "nameof" } && model.GetConstantValue(call).HasValue => Nothing,
            InvocationExpressionSyntax call => calls.Target(whole, call.ArgumentList.Arguments),
            ObjectCreationExpressionSyntax creation => Created(creation),
            PrimaryConstructorBaseTypeSyntax => model.GetTypeInfo(whole).Type ?? Sole(whole),
            AttributeSyntax attribute => model.GetTypeInfo(attribute).Type,
            NameEqualsSyntax { Parent: AnonymousObjectMemberDeclaratorSyntax member } => model.GetDeclaredSymbol(member),
            NameEqualsSyntax { Parent: UsingDirectiveSyntax alias } => model.GetDeclaredSymbol(alias) is { } same && same.Name == same.Target.Name ? same : Nothing,
            NameColonSyntax { Parent: ArgumentSyntax { Parent: TupleExpressionSyntax } } => Nothing,
            _ => Sole(whole),
        };
        bool written = whole.Parent is NameEqualsSyntax or NameColonSyntax { Parent: not SubpatternSyntax }
            || (whole.Parent is AssignmentExpressionSyntax assignment && assignment.Left == whole);
        return symbol is null || Symbols.Written(symbol) is IErrorTypeSymbol
            ? [new(name.Identifier, null, IsOpen: whole.Parent is InvocationExpressionSyntax failed && calls.RulesOut(whole, failed.ArgumentList.Arguments))]
            : [new(name.Identifier, symbol, written ? Role.Write : Role.Reference, IsProjected(symbol))];
    }

    /// <summary>Returns what a name that is not called means, even if its use there is an error.</summary>
    private ISymbol? Sole(ExpressionSyntax name) => model.GetSymbolInfo(name) switch
    {
        { Symbol: { } symbol } => symbol,
        { CandidateSymbols: [var only], CandidateReason: not (CandidateReason.Inaccessible or CandidateReason.WrongArity or CandidateReason.NotATypeOrNamespace) } => only,
        _ => null,
    };

    private ISymbol? Created(BaseObjectCreationExpressionSyntax creation) => model.GetTypeInfo(creation).Type switch
    {
        null or IErrorTypeSymbol => null,
        INamedTypeSymbol { TypeKind: not TypeKind.Delegate, Locations: [{ IsInSource: true }, ..] } => calls.Target(creation, creation.ArgumentList?.Arguments ?? []),
        var type => type,
    };

    /// <summary>Returns the calls that a keyword or a sign makes.</summary>
    private IEnumerable<Meaning> Unnamed(SyntaxNode node) => node switch
    {
        ImplicitObjectCreationExpressionSyntax creation => [new(creation.NewKeyword, Created(creation))],
        ConstructorInitializerSyntax call => [new(call.ThisOrBaseKeyword, calls.Target(call, call.ArgumentList.Arguments))],
        ConstructorDeclarationSyntax { Initializer: null } constructor
            when model.GetOperation(constructor) is IConstructorBodyOperation { Initializer: IExpressionStatementOperation { Operation: IInvocationOperation call } } =>
            Own(constructor.ParameterList.OpenParenToken, call.TargetMethod),
        PrimaryConstructorBaseTypeSyntax call when calls.Target(call, call.ArgumentList.Arguments) is { } target && Symbols.Written(target) is IMethodSymbol =>
            Own(call.ArgumentList.OpenParenToken, target),
        AttributeSyntax attribute when model.GetSymbolInfo(attribute).Symbol is { } target && Symbols.Written(target) is IMethodSymbol =>
            Own(attribute.ArgumentList?.OpenParenToken ?? attribute.GetLastToken().GetNextToken(), target),
        BracketedArgumentListSyntax { Parent: ExpressionSyntax access } list => Own(list.OpenBracketToken, calls.Target(access, list.Arguments)),
        BinaryExpressionSyntax sum => Operator(sum, sum.OperatorToken),
        PrefixUnaryExpressionSyntax sign => Operator(sign, sign.OperatorToken),
        PostfixUnaryExpressionSyntax sign => Operator(sign, sign.OperatorToken),
        AssignmentExpressionSyntax { Left: TupleExpressionSyntax or DeclarationExpressionSyntax } split =>
            Own(split.OperatorToken, model.GetDeconstructionInfo(split).Method),
        AssignmentExpressionSyntax update => Operator(update, update.OperatorToken),
        CastExpressionSyntax cast => Operator(cast, cast.OpenParenToken),
        CommonForEachStatementSyntax loop when model.GetForEachStatementInfo(loop) is var steps => Own(
            loop.InKeyword, steps.GetEnumeratorMethod, steps.MoveNextMethod, steps.CurrentProperty,
            loop is ForEachVariableStatementSyntax split ? model.GetDeconstructionInfo(split).Method : null),
        UsingStatementSyntax block => Disposal(block.UsingKeyword, block.AwaitKeyword, block.Declaration?.Type ?? block.Expression!),
        LocalDeclarationStatementSyntax { UsingKeyword.Span.Length: > 0 } local => Disposal(local.UsingKeyword, local.AwaitKeyword, local.Declaration.Type),
        RecursivePatternSyntax { PositionalPatternClause: { } clause } =>
            Own(clause.OpenParenToken, (model.GetOperation(node) as IRecursivePatternOperation)?.DeconstructSymbol),
        InitializerExpressionSyntax list when list.IsKind(SyntaxKind.CollectionInitializerExpression) =>
            list.Expressions.SelectMany(element => Own(list.OpenBraceToken, model.GetCollectionInitializerSymbolInfo(element).Symbol)),
        AwaitExpressionSyntax wait when model.GetAwaitExpressionInfo(wait) is var steps =>
            Own(wait.AwaitKeyword, steps.GetAwaiterMethod, steps.IsCompletedProperty, steps.GetResultMethod),
        QueryClauseSyntax clause => Own(clause.GetFirstToken(), model.GetQueryClauseInfo(clause).OperationInfo.Symbol),
        SelectOrGroupClauseSyntax clause => Own(clause.GetFirstToken(), model.GetSymbolInfo(clause).Symbol),
        _ => [],
    };

    /// <summary>Returns the call that ends a using: of what implements the interface, or else of a method of that name.</summary>
    private Meaning[] Disposal(SyntaxToken keyword, SyntaxToken wait, ExpressionSyntax resource)
    {
        if (model.GetTypeInfo(resource).Type is not { } type)
        {
            return [];
        }

        var (contract, name) = wait.Span.IsEmpty ? ("IDisposable", "Dispose") : ("IAsyncDisposable", "DisposeAsync");
        var wanted = type.AllInterfaces.FirstOrDefault(above => above.Name == contract)?.GetMembers(name).FirstOrDefault();
        return Own(keyword, wanted is null
            ? model.LookupSymbols(keyword.SpanStart, type, name).FirstOrDefault(member => member is IMethodSymbol { Parameters: [] })
            : type.FindImplementationForInterfaceMember(wanted));
    }

    private Meaning[] Operator(ExpressionSyntax node, SyntaxToken sign) =>
        model.GetSymbolInfo(node).Symbol is IMethodSymbol { MethodKind: MethodKind.UserDefinedOperator or MethodKind.Conversion } method ? Own(sign, method) : [];
}
