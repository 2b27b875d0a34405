using System.Runtime.InteropServices;
using Microsoft.CodeAnalysis;

namespace Cg;

/// <summary>Finds the assemblies that a project is compiled against. They are read as data, and never loaded.</summary>
internal sealed class Libraries(string repository)
{
    private static readonly string[] Core = Pack("Microsoft.NETCore.App.Ref");
    private static readonly string[] Web = Pack("Microsoft.AspNetCore.App.Ref");

    private readonly NuGet nuget = new(Environment.GetEnvironmentVariable("NUGET_PACKAGES"));
    private readonly Dictionary<string, MetadataReference> opened = [];

    /// <summary>Returns the assemblies, and the packages that were not found.</summary>
    public (List<MetadataReference> References, List<string> Unread) Of(Project project)
    {
        var (restored, unread) = nuget.Restored(project.Packages, project.Framework);
        // Many of Microsoft's packages are also in the pack, which then stands in for them.
        bool web = project.Web || unread.Exists(id => id.StartsWith("Microsoft.Extensions.", StringComparison.OrdinalIgnoreCase)
            || id.StartsWith("Microsoft.AspNetCore.", StringComparison.OrdinalIgnoreCase));
        var named = project.Libraries.Select(file => Path.Combine(repository, file)).ToLookup(File.Exists);
        var files = Core.Concat(web ? Web : []).Concat(restored).Concat(named[true]).DistinctBy(NameOf, StringComparer.OrdinalIgnoreCase).ToList();
        return ([.. files.Select(Open)], [.. unread.Concat(named[false].Select(NameOf)).Except(files.Select(NameOf), StringComparer.OrdinalIgnoreCase)]);
    }

    private static string NameOf(string file) => Path.GetFileNameWithoutExtension(file);

    /// <summary>Returns the reference assemblies of the .NET that runs this program, or none if the pack is not installed.</summary>
    private static string[] Pack(string name)
    {
        var pack = new DirectoryInfo(Path.Combine(RuntimeEnvironment.GetRuntimeDirectory(), "..", "..", "..", "packs", name));
        var newest = pack.Exists ? pack.GetDirectories($"{Environment.Version.Major}.*").MaxBy(folder => NuGet.Release(folder.Name)) : null;
        return newest is null ? [] : [.. Directory.GetFiles(Path.Combine(newest.FullName, "ref"), "*.dll", SearchOption.AllDirectories).Order(StringComparer.Ordinal)];
    }

    private MetadataReference Open(string file) => opened.TryGetValue(file, out var known) ? known : opened[file] = MetadataReference.CreateFromFile(file);
}
