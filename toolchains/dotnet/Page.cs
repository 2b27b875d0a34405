using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Cg;

/// <summary>Carries the meanings of a Razor file's translation back to the file.</summary>
/// <remarks>A word that gets no occurrence here is taken for plain text, so each that may be more is marked as unknown.</remarks>
internal sealed class Page(string file, SourceText text, Document document)
{
    private static readonly Regex Word = new(@"[^\W\d]\w*", RegexOptions.NonBacktracking);
    private static readonly Regex KebabWord = new(@"[^\W\d][\w-]*", RegexOptions.NonBacktracking);
    private static readonly Regex Comment = new(@"(?s)@\*.*?\*@|<!--[^@]*?-->", RegexOptions.NonBacktracking);

    // In a value, quotes can nest inside @( ... ).
    private static readonly Regex Tag = new("""</?(?<name>[A-Za-z][\w.:-]*)(?<rest>(?:[^<>"'=]|=>?|"(?:[^"]|\([^()]*\))*?"|'[^'<]*')*)""", RegexOptions.NonBacktracking);
    private static readonly Regex Attribute = new("""(?:^|\s)(?<name>[\w@:-]+)(?:\s*=\s*(?<value>"[^"]*"|'[^']*'|\S*))?""", RegexOptions.NonBacktracking);

    private readonly string source = Comment.Replace(text.ToString(), comment => new string(' ', comment.Length));
    private readonly Dictionary<int, (TextSpan Span, ISymbol Symbol, Role Role)> found = [];

    public void Add(SemanticModel model, List<Meaning> meanings, bool isWhole)
    {
        List<ISymbol> generated = [];
        List<TextSpan> doubtful = isWhole ? [] : [new(0, source.Length)];
        foreach (var meaning in meanings)
        {
            var (token, symbol, role, isOpen) = meaning;
            switch (Place(token), symbol)
            {
                case ({ } span, _) when isOpen || symbol is null:
                    document.Add(span, meaning);
                    doubtful.Add(span);
                    break;
                case ({ } span, { } known):
                    found.TryAdd(span.Start, (span, known, role));
                    break;
                case (null, INamedTypeSymbol) when role == Role.Definition && token.Parent?.Parent is NamespaceDeclarationSyntax { Name: var name }
                    && !name.ToString().StartsWith("__", StringComparison.Ordinal):
                    document.Add(default, symbol, role); // the file's own class
                    break;
                case (null, { } known) when role != Role.Definition && !token.GetLocation().GetMappedLineSpan().HasMappedPath:
                    generated.Add(Symbols.Written(known));
                    break;
                default:
                    break;
            }
        }

        var root = model.SyntaxTree.GetRoot();
        doubtful.AddRange(root.DescendantTokens().Where(token => token.IsKind(SyntaxKind.StringLiteralToken) && SyntaxFacts.IsValidIdentifier(token.ValueText))
            .Select(Place).OfType<TextSpan>());
        doubtful.AddRange(AddTags(Components(model)));
        AddImplied(generated.Except(found.Values.Select(use => Symbols.Written(use.Symbol)), SymbolEqualityComparer.Default));
        found.Values.ToList().ForEach(use => document.Add(use.Span, use.Symbol, use.Role));
        var settled = found.Keys.ToHashSet();
        foreach (var span in doubtful)
        {
            foreach (Match word in Word.Matches(source[span.Start..span.End]).Where(word => settled.Add(span.Start + word.Index)))
            {
                document.AddUnknown(new TextSpan(span.Start + word.Index, word.Length));
            }
        }
    }

    private static ILookup<string, INamedTypeSymbol> Components(SemanticModel model) =>
        model.SyntaxTree.GetRoot().DescendantNodes().OfType<GenericNameSyntax>().Where(name => name.Identifier.Text == "OpenComponent")
            .Select(name => model.GetTypeInfo(name.TypeArgumentList.Arguments[0]).Type?.OriginalDefinition)
            .Where(type => type is not IErrorTypeSymbol).OfType<INamedTypeSymbol>()
            .Distinct<INamedTypeSymbol>(SymbolEqualityComparer.Default).ToLookup(type => type.Name);

    private static IPropertySymbol? Property(INamedTypeSymbol? type, string name) =>
        type is null ? null : type.GetMembers(name).OfType<IPropertySymbol>().FirstOrDefault() ?? Property(type.BaseType, name);

    /// <summary>Returns where the file has a token of the translation, or null if that was generated.</summary>
    private TextSpan? Place(SyntaxToken token)
    {
        var at = token.GetLocation().GetMappedLineSpan();
        if (!at.HasMappedPath || at.Path.Replace('\\', '/') != Razor.Rooted(file) || at.StartLinePosition.Line >= text.Lines.Count)
        {
            return null;
        }

        var span = new TextSpan(text.Lines[at.StartLinePosition.Line].Start + at.StartLinePosition.Character, token.Span.Length);
        return span.End <= text.Length && text.ToString(span) == token.Text ? span : null;
    }

    /// <summary>Adds the components that tags name, and their parameters. Returns the parts of tags that may hold other names.</summary>
    private List<TextSpan> AddTags(ILookup<string, INamedTypeSymbol> components)
    {
        List<TextSpan> doubtful = [];
        foreach (Match tag in Tag.Matches(source).Where(tag => !found.ContainsKey(tag.Groups["name"].Index))) // else it is code, as in List<Card>
        {
            Group name = tag.Groups["name"], rest = tag.Groups["rest"];
            var last = TextSpan.FromBounds(name.Index + name.Value.LastIndexOf('.') + 1, name.Index + name.Length);
            var component = components[source[last.Start..last.End]].ToList() is [var only] ? only : null;
            bool isCapital = char.IsUpper(name.Value[0]);
            if (component is not null)
            {
                found.TryAdd(last.Start, (last, component, Role.Reference));
            }
            else if (isCapital || name.Value.Contains(':', StringComparison.Ordinal))
            {
                doubtful.Add(new TextSpan(name.Index, tag.Index + tag.Length - name.Index));
            }

            foreach (Match attribute in Attribute.Matches(rest.Value))
            {
                string key = attribute.Groups["name"].Value, parameter = key.Split(':')[0].Split('-')[^1];
                int start = rest.Index + attribute.Groups["name"].Index + key.Split(':')[0].Length - parameter.Length;
                if (Property(component, parameter) is { } property && (parameter == key || key.StartsWith("@bind-", StringComparison.Ordinal)))
                {
                    found[start] = (new TextSpan(start, parameter.Length), property, Role.Write);
                }
                else if (isCapital || key[0] == '@' || key.StartsWith("asp-", StringComparison.Ordinal) || key == "name")
                {
                    doubtful.Add(new TextSpan(rest.Index + attribute.Index, attribute.Length));
                }
            }
        }

        return doubtful;
    }

    /// <summary>
    /// Adds the repository's symbols that only generated code names, at each word of a tag from which Razor may have made
    /// the name: ValueChanged from @bind-Value, MailTo from mail-to, or EmailTagHelper from email.
    /// </summary>
    private void AddImplied(IEnumerable<ISymbol> generated)
    {
        var words = Tag.Matches(source).Where(tag => tag.Value[1] != '/')
            .SelectMany(tag => KebabWord.Matches(tag.Value).Select(word => (word.Value, Span: new TextSpan(tag.Index + word.Index, word.Length))))
            .ToLookup(word => word.Value.Replace("bind-", "", StringComparison.Ordinal).Replace("-", "", StringComparison.Ordinal), word => word.Span, StringComparer.OrdinalIgnoreCase);
        foreach (var symbol in generated.Where(symbol => symbol is not INamespaceSymbol && !Symbols.IsLocal(symbol)))
        {
            if (symbol.Locations.Any(at => at.IsInSource && (!at.SourceTree.FilePath.EndsWith(Razor.Suffix, StringComparison.Ordinal) || at.GetMappedLineSpan().HasMappedPath)))
            {
                string stem = Regex.Replace(symbol.Name, "(Changed|Expression|TagHelper|ViewComponent)$", "");
                words[symbol.Name].Concat(words[stem]).Distinct().ToList().ForEach(word => document.Add(word, symbol, Role.Reference));
            }
        }
    }
}
