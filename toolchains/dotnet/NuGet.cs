using System.Text.RegularExpressions;
using System.Xml;
using System.Xml.Linq;

namespace Cg;

/// <summary>Reads NuGet's folder of restored packages, in which each lies at id/version, in lower case.</summary>
/// <param name="root">That folder, or null if there is none.</param>
internal sealed class NuGet(string? root)
{
    /// <summary>Returns the numbers of a version, or those of the lower bound of a range.</summary>
    public static Version Release(string version)
    {
        int[] numbers = [.. Regex.Match(version, @"^[\[(\s]*([\d.]*)").Groups[1].Value.Split('.').Select(part => int.TryParse(part, out int n) ? n : 0), 0, 0, 0];
        return new Version(numbers[0], numbers[1], numbers[2], numbers[3]);
    }

    /// <summary>Returns the assemblies of some packages and of all that they need, and the packages that are not there. The nearest decides a version.</summary>
    public (List<string> Assemblies, List<string> Unread) Restored(Package[] packages, string framework)
    {
        List<string> assemblies = [], unread = [];
        var seen = new HashSet<string>(StringComparer.OrdinalIgnoreCase);
        for (var queue = new Queue<Package>(packages); queue.TryDequeue(out var package);)
        {
            if (!seen.Add(package.Id))
            {
                continue;
            }

            if (Find(package) is not { } folder)
            {
                unread.AddRange(packages.Contains(package) && !package.Private ? [package.Id] : []); // restoring leaves out what the framework has
                continue;
            }

            var nearest = Nearest(Subfolders(folder, "ref"), Path.GetFileName, framework) ?? Nearest(Subfolders(folder, "lib"), Path.GetFileName, framework);
            assemblies.AddRange(nearest is null ? [] : Directory.GetFiles(nearest, "*.dll").Order(StringComparer.Ordinal));
            Dependencies(folder, framework).ForEach(queue.Enqueue);
        }

        return (assemblies, unread);
    }

    private static string[] Subfolders(string folder, string name) =>
        Directory.Exists(Path.Combine(folder, name)) ? [.. Directory.GetDirectories(Path.Combine(folder, name)).Order(StringComparer.Ordinal)] : [];

    private static List<Package> Dependencies(string folder, string framework)
    {
        try
        {
            var all = Directory.GetFiles(folder, "*.nuspec").SelectMany(file => XDocument.Load(file).Descendants()).ToLookup(element => element.Name.LocalName);
            var listed = all["group"].Where(group => group.Parent?.Name.LocalName == "dependencies").ToList() is { Count: > 0 } groups
                ? Nearest(groups, group => (string?)group.Attribute("targetFramework"), framework)?.Elements() ?? []
                : all["dependency"];
            return [.. listed.Select(needed => new Package((string?)needed.Attribute("id") ?? "", (string?)needed.Attribute("version") ?? ""))];
        }
        catch (XmlException)
        {
            return []; // what the project uses of them is then reported as missing
        }
    }

    /// <summary>Returns the choice that suits a target framework best: the newest of its own line, else of .NET Standard, else one for any.</summary>
    private static T? Nearest<T>(IEnumerable<T> choices, Func<T, string?> nameOf, string framework)
        where T : class
    {
        var target = Parse(framework);
        return choices.Select(choice => (Choice: choice, For: Parse(nameOf(choice) ?? "")))
            .Where(offer => offer.For.Line is "" or "standard" || offer.For.Line == target.Line)
            .Where(offer => offer.For.Line != target.Line || offer.For.Version <= target.Version)
            .Where(offer => offer.For.Platform.Length == 0 || offer.For.Platform == target.Platform)
            .OrderByDescending(offer => (offer.For.Line == target.Line, offer.For.Version, offer.For.Platform.Length))
            .Select(offer => offer.Choice).FirstOrDefault();
    }

    /// <summary>Takes apart a name such as net8.0-windows, net462, netcoreapp3.1 or .NETStandard2.0.</summary>
    private static (string Line, Version Version, string Platform) Parse(string framework)
    {
        var parts = Regex.Match(framework.ToLowerInvariant(), @"^\.?net(standard|coreapp|framework|)([\d.]+)(?:-([a-z]+)[\d.]*)?$").Groups;
        string line = parts[1].Value, digits = parts[2].Value, platform = parts[3].Value;
        return line switch
        {
            _ when !parts[0].Success => (framework, Release(""), ""),
            "" when !digits.Contains('.', StringComparison.Ordinal) => ("framework", Release(string.Join('.', digits.ToCharArray())), ""),
            "" => ("coreapp", Release(digits), platform),
            _ => (line, Release(digits), platform),
        };
    }

    /// <summary>Returns the folder of the version that is asked for, else of the lowest after it, or of the highest for a floating one.</summary>
    private string? Find(Package package)
    {
        if (string.IsNullOrEmpty(root) || !Regex.IsMatch(package.Id, @"^\w[\w.-]*$"))
        {
            return null;
        }

        var fitting = Subfolders(root, package.Id.ToLowerInvariant())
            .Where(folder => Release(Path.GetFileName(folder)) >= Release(package.Version)).OrderBy(folder => Release(Path.GetFileName(folder))).ToList();
        return fitting.Find(folder => Path.GetFileName(folder).Equals(package.Version, StringComparison.OrdinalIgnoreCase))
            ?? (package.Version.Contains('*', StringComparison.Ordinal) ? fitting.LastOrDefault() : fitting.FirstOrDefault());
    }
}
