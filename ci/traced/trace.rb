# frozen_string_literal: true

# Records the calls that the Ruby files below the working folder make:
#
#   TRACE=calls.tsv ruby -r /path/to/trace.rb -Ilib -Itest test/all.rb
#
# main.go describes the file that it adds to.
module Trace
  ROOT = "#{Dir.pwd}/".freeze

  # Where doubles, and the methods that a library makes of the repository's declarations, seem to be defined.
  MADE = %r{/(mocha|rspec/mocks|memoized_helpers|forwardable|associations/builder|scoping/named|relation/delegation)}

  @own = Hash.new { |known, path| known[path] = path && File.expand_path(path, ROOT).start_with?(ROOT) }
  @calls = {}

  # What the repository may declare. Looking at every call would take many times as long.
  @names = Dir['**/*.rb'].flat_map { |path| File.binread(path).scan(/\bdef +(?:\w+\.)?(\w+[?!=]?)|\battr_\w+ (.*)/) }
                         .flat_map { |name, list| name || list.scan(/\w+/).flat_map { |word| [word, "#{word}="] } }
                         .to_h { |name| [name.to_sym, true] }

  TRACER = TracePoint.new(:call, :c_call) do |point|
    name = point.callee_id
    next unless @names[name] && name == point.method_id

    if point.event == :c_call # as that of an attribute is
      @calls[[point.path, point.lineno, name, point.defined_class]] ||= true if @own[point.path]
    elsif (from = caller_locations(2, 1).first) && @own[from.path]
      @calls[[from.path, from.lineno, name, point.path, point.lineno]] ||= true
    end
  end

  def self.relative(path) = File.expand_path(path, ROOT).delete_prefix(ROOT)

  def self.definition(name, owner, line = nil)
    line ? [owner, line] : owner.instance_method(name).source_location || ['/', 0]
  rescue NameError # it was removed
    nil
  end

  def self.write(out)
    TRACER.disable
    @calls.each_key do |from, line, *callee|
      to, at = definition(*callee)
      out.puts [relative(from), line, callee.first, relative(to), at].join("\t") if to && !MADE.match?(to)
    end
  end

  at_exit { File.open(ENV.fetch('TRACE'), 'a') { |out| write(out) } }
  TRACER.enable
end
