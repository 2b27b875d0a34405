using System.Text.Json;

namespace Cg;

/// <summary>What cg made of the project files. Paths are from the repository's root.</summary>
/// <param name="Projects">Each comes after those that it refers to.</param>
internal sealed record Plan(Project[] Projects)
{
    public static Plan Read(string file) =>
        JsonSerializer.Deserialize<Plan>(File.ReadAllBytes(file)) ?? throw new InvalidDataException($"{file} holds no plan");
}

/// <summary>One compilation.</summary>
internal sealed record Project
{
    public required string Assembly { get; init; }

    public string Folder { get; init; } = ".";

    public string RootNamespace { get; init; } = "";

    /// <summary>The target framework, as in net8.0.</summary>
    public string Framework { get; init; } = "";

    /// <summary>Whether it needs ASP.NET Core's reference pack.</summary>
    public bool Web { get; init; }

    /// <summary>Its C# and Razor files.</summary>
    public string[] Sources { get; init; } = [];

    /// <summary>Those of its sources that get their documents from this project.</summary>
    public string[] Indexed { get; init; } = [];

    /// <summary>The C# that a build would generate: global usings, and attributes of the assembly.</summary>
    public string Preamble { get; init; } = "";

    public string[] Constants { get; init; } = [];

    /// <summary>The places in the plan of the projects that it needs, directly or not.</summary>
    public int[] References { get; init; } = [];

    public Package[] Packages { get; init; } = [];

    /// <summary>The assemblies that it names by their paths.</summary>
    public string[] Libraries { get; init; } = [];
}

/// <summary>A NuGet package, and the lowest version that will do. One that is private to its project is mostly a tool of the build.</summary>
internal sealed record Package(string Id, string Version, bool Private = false);
