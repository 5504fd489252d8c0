# Loads a student's file, plays a call's steps and writes a CallReport. See compile/execute-call.ts.
# A top-level `def` hides Kernel's method of that name on every object, so Kernel is always named.

module Kernel
  alias_method :require_without_gems, :require

  def require(path)
    require_without_gems(path)
  rescue LoadError => error
    Kernel.raise error unless error.path == path && require_without_gems("rubygems")
    require(path)
  end
  private :require, :require_without_gems
end
{ Gem: "rubygems", Monitor: "monitor", RbConfig: "rbconfig" }.each { |name, path| autoload name, path }

module CasegradeRunner
  FOLDER = File.expand_path(__dir__)
  MAIN = TOPLEVEL_BINDING.receiver
  BUILT_IN = Object.constants
  KERNEL = %i[class inspect instance_variables method public_send singleton_methods].to_h { |name| [name, Kernel.instance_method(name)] }
  MAX_DEPTH = 100
  MAX_SIZE = 32_000_000

  # JSON that is ready. A large result is mostly integers and strings, and counts against the time limit.
  Json = Struct.new(:text)

  class << self
    def run
      entry = File.expand_path(ARGV.shift)
      steps = Kernel.eval(File.read("#{FOLDER}/steps", encoding: "UTF-8"))
      file = File.open("#{FOLDER}/report.json", "wb")
      streams = { STDOUT => STDOUT.dup, STDERR => STDERR.dup }
      load_error = load_entry(entry)
      start_steps(streams)
      file.write(json(play(steps).merge(loadError: load_error, leadingParameter: @leading)))
      ObjectSpace.each_object(IO) { |io| io.flush rescue nil }
      # The student's at_exit blocks, such as minitest's, are no part of the call.
      Process.exit!(0)
    end

    private

    def load_entry(entry)
      Kernel.load(entry)
      nil
    rescue Exception => error
      describe(error)
    end

    def start_steps(streams)
      streams.each do |stream, original|
        stream.reopen(original) rescue nil
        original.syswrite("\0casegrade: loaded\0")
      end
      STDIN.reopen("#{FOLDER}/stdin")
      $stdin, $stdout, $stderr = STDIN, STDOUT, STDERR
    end

    def play(steps)
      objects = {}
      result = nil
      steps.each_with_index do |(kind, name, args, label), step|
        @leading = nil
        refusal = Kernel.catch(:casegrade_refusal) do
          result = kind == "method" ? call_method(objects[label], name, args) : call_named(kind, name, args)
          objects[""], objects[label], result = result, result, nil if kind == "new"
          nil
        end
        return { step: step, outcome: refusal } if refusal
      rescue Exception => error
        return { step: step, outcome: { kind: SystemExit === error ? "aborted" : "raised", error: describe(error) } }
      end
      @size = 0
      { step: steps.size - 1, outcome: { kind: "returned", value: encode(result, []) } }
    end

    def call_named(kind, name, args)
      *path, last = name.split(/\.|::/)
      owner = path.inject(Object) { |outer, inner| constant(outer, inner) }
      return construct(constant(owner, last), args) if kind == "new"
      return call_method(owner, last, args) unless path.empty?
      function = method_of(MAIN, last)
      return check_arity(function, args).call(*args) if own?(function)
      is_method = (Object.constants - BUILT_IN).any? { |each| own_methods(Object.const_get(each)).include?(last.to_sym) }
      missing(own_methods(Object, :private_instance_methods), ("instance" if is_method))
    end

    # A class of Ruby's own, such as Queue, counts only if the student has added to it.
    def constant(outer, name)
      found = outer.const_get(name, false) if name.match?(/\A\p{Upper}/) && outer.const_defined?(name, false)
      is_built_in = outer == Object && BUILT_IN.include?(name.to_sym) && own_methods(found).empty?
      return found if Module === found && !is_built_in
      missing(outer.constants - BUILT_IN, ("other-kind" if found && !is_built_in))
    end

    def construct(type, args)
      missing([], "other-kind") unless Class === type
      maker = method_of(type, "new")
      missing([], "private") if type.singleton_class.private_method_defined?(:new)
      check_arity(own?(maker) ? maker : type.instance_method(:initialize), args)
      type.new(*args)
    end

    def call_method(receiver, name, args)
      method = method_of(receiver, name)
      is_public = method && !(method.owner.private_method_defined?(name) || method.owner.protected_method_defined?(name))
      @leading = leading_parameter(check_arity(method, args), receiver) if is_public
      kernel(:public_send, receiver, name, *args)
    rescue StandardError => error
      # Every object has `send` and `display`. What those raise is not the student's answer.
      is_missing = is_public ? Object <= method.owner && !own?(method) : NameError === error && error.name.to_s == name
      Kernel.raise error unless is_missing
      type = kernel(:class, receiver)
      found =
        if own?(method) then method.owner == Object ? "top-level" : "private"
        elsif own?(method_of(type, name)) then "static"
        elsif own_methods(receiver).include?(name.to_sym) then "instance"
        end
      missing(own_methods(type) + kernel(:singleton_methods, receiver), found)
    end

    def check_arity(method, args)
      kinds = method.parameters.map(&:first)
      least = kinds.count(:req)
      most = least + kinds.count(:opt) unless kinds.include?(:rest)
      keywords = kinds.count(:keyreq)
      return method if keywords == 0 && args.size >= least && args.size <= (most || args.size)
      stack = "#{method.source_location&.join(":")}:in `#{method.name}'"
      Kernel.throw :casegrade_refusal, { kind: "arity", least: least, most: most, keywords: keywords, stack: stack }
    end

    # A *rest hides a parameter too many from check_arity.
    def leading_parameter(method, receiver)
      (kind, name), (next_kind,) = method.parameters
      return unless kind == :req && next_kind == :rest
      # Only a name for what the object has already, or is: `first, *others` is a right way to write it.
      given_to_new = method_of(receiver, "initialize").parameters.map(&:last)
      class_name = Module.instance_method(:name).bind(kernel(:class, receiver)).call
      known = [*given_to_new, *kernel(:instance_variables, receiver), class_name]
      last_word = ->(each) { each.to_s[/[A-Z]?[a-z\d]+\z/]&.downcase }
      name if known.filter_map(&last_word).include?(last_word.(name))
    end

    def missing(known, found)
      Kernel.throw :casegrade_refusal, { kind: "missing", known: known.first(200), found: found }
    end

    def method_of(receiver, name)
      kernel(:method, receiver, name)
    rescue NameError
      nil
    end

    def own?(method)
      file, = method&.source_location
      file&.start_with?(File.join(File.dirname(FOLDER), "")) && !file.start_with?(FOLDER)
    end

    def own_methods(type, listing = :instance_methods)
      Module === type ? type.__send__(listing).select { |name| own?(type.instance_method(name)) } : []
    end

    def kernel(name, receiver, *args)
      KERNEL[name].bind(receiver).call(*args)
    end

    def describe(error)
      classes = kernel(:class, error).ancestors.grep(Class).take_while { |type| type != Object }
      message = (error.message.to_s[0, 500] rescue "")
      { classes: classes.map(&:name).compact, message: message, stack: (error.backtrace || []).first(100).join("\n") }
    end

    def encode(value, parents)
      @size += 32 + (String === value ? value.bytesize : 0)
      return other(value, "(too large)") if @size > MAX_SIZE || parents.size > MAX_DEPTH
      case value
      when nil then { type: "null" }
      when true, false then { type: "boolean", value: value }
      when Integer then Json.new(%({"type":"integer","digits":"#{value}"}))
      when Float then { type: "float", digits: value.to_s }
      when String, Symbol then (text = utf8(value.to_s)).valid_encoding? ? Json.new(%({"type":"string","value":#{quote(text)}})) : other(value)
      when Array, Hash then encode_items(value, parents)
      else other(value)
      end
    end

    def encode_items(value, parents)
      return other(value, "(itself)") if parents.any? { |parent| parent.equal?(value) }
      within = [*parents, value]
      # What is taken before the size runs out ends in a value that equals nothing.
      items = []
      value.to_a.each do |item|
        break if @size > MAX_SIZE
        items << (Hash === value ? item.map { |part| encode(part, within) } : encode(item, within))
      end
      Hash === value ? { type: "map", entries: items } : { type: "list", items: items }
    end

    def other(value, shown = nil)
      type = kernel(:class, value).name || "Object"
      { type: "other", typeName: type, shown: shown || (value.inspect.to_s[0, 300] rescue "#<#{type}>") }
    end

    def utf8(text)
      text.encode("UTF-8")
    rescue EncodingError
      String.new(text, encoding: "UTF-8")
    end

    def quote(text)
      "\"#{text.gsub(/["\\\x00-\x1f]/) { |char| "\\u%04x" % char.ord }}\""
    end

    def json(data)
      case data
      when Json then data.text
      when Hash then "{#{data.compact.map { |key, item| "\"#{key}\":#{json(item)}" }.join(",")}}"
      when Array then "[#{data.map { |item| json(item) }.join(",")}]"
      when String, Symbol then quote(utf8(data.to_s).scrub)
      else data.to_s
      end
    end
  end
end

CasegradeRunner.run
