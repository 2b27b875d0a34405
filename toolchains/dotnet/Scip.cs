using System.Text;

namespace Cg;

/// <summary>A protobuf message of SCIP's schema, whose field numbers these are.</summary>
internal sealed class Scip
{
    private const int Utf8Text = 1;
    private const int Utf16Columns = 2;
    private const int Error = 1;

    private readonly List<byte> bytes = [];

    /// <summary>Indexes that are written one after the other make one index.</summary>
    public static Scip Header() => new Scip().Field(1, new Scip().Field(2, new Scip().Text(1, "cg-roslyn")).Number(4, Utf8Text));

    public static Scip Document(string path) => new Scip().Text(1, path).Text(4, "CSharp").Number(6, Utf16Columns);

    public void AddDocument(Scip document) => Field(2, document);

    public void AddExternal(string symbol, string signature) =>
        Field(3, new Scip().Text(1, symbol).Field(7, new Scip().Text(4, "CSharp").Text(5, signature)));

    public void AddOccurrence(string symbol, int line, int start, int end, Role role) =>
        Field(2, new Scip().Field(1, new Scip().Varint(line).Varint(start).Varint(end)).Text(2, symbol).Number(3, (int)role));

    /// <summary>Adds a diagnostic, on an occurrence of no symbol at the file's start.</summary>
    public void AddError(string code) =>
        Field(2, new Scip().Field(1, new Scip().Varint(0).Varint(0).Varint(0)).Field(6, new Scip().Number(1, Error).Text(2, code)));

    public void AddImplementation(string symbol, string implemented) =>
        Field(3, new Scip().Text(1, symbol).Field(4, new Scip().Text(1, implemented).Number(3, 1)));

    public void WriteTo(Stream output) => output.Write([.. bytes]);

    private Scip Text(int field, string value) => Field(field, Encoding.UTF8.GetBytes(value));

    private Scip Field(int field, Scip value) => Field(field, value.bytes.ToArray());

    private Scip Field(int field, byte[] value)
    {
        Varint((field << 3) | 2).Varint(value.Length).bytes.AddRange(value);
        return this;
    }

    private Scip Number(int field, int value) => Varint(field << 3).Varint(value);

    private Scip Varint(int value)
    {
        for (; value >= 0x80; value >>= 7)
        {
            bytes.Add((byte)(value | 0x80));
        }

        bytes.Add((byte)value);
        return this;
    }
}

/// <summary>Those of SCIP's roles of an occurrence that cg reads.</summary>
internal enum Role
{
    Reference = 0,
    Definition = 1,
    Write = 4,
}
