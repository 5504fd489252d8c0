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
  MAX_MESSAGE = 100_000

  class << self
    def run
      entry = File.expand_path(ARGV.shift)
      steps = read_steps
      file = File.open("#{FOLDER}/report.json", "wb")
      streams = { STDOUT => STDOUT.dup, STDERR => STDERR.dup }
      load_error = load_entry(entry)
      start_steps(streams)
      played = play(steps)
      _, _, args, _, _, is_checked = steps[played[:step]]
      arguments = args.map { |arg| encode_whole(arg) } if is_checked
      file.write(json(played.merge(arguments: arguments, loadError: load_error, leadingParameter: @leading)))
      ObjectSpace.each_object(IO) { |io| io.flush rescue nil }
      # The student's at_exit blocks, such as minitest's, are no part of the call.
      Process.exit!(0)
    end

    private

    # Set is loaded only for a step that has one. A student may be writing a class of that name.
    def read_steps
      Kernel.eval(File.read("#{FOLDER}/steps", encoding: "UTF-8"))
    rescue NameError => error
      error.name == :Set && require("set") ? retry : Kernel.raise
    end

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
      steps.each_with_index do |(kind, name, args, label, named), step|
        keywords = named.transform_keys(&:to_sym)
        @leading = nil
        refusal = Kernel.catch(:casegrade_refusal) do
          result = kind == "method" ? call_method(objects[label], name, args, keywords) : call_named(kind, name, args, keywords)
          objects[""], objects[label], result = result, result, nil if kind == "new"
          nil
        end
        return { step: step, outcome: refusal } if refusal
      rescue Exception => error
        return { step: step, outcome: { kind: SystemExit === error ? "aborted" : "raised", error: describe(error) } }
      end
      { step: steps.size - 1, outcome: { kind: "returned", value: encode_whole(result) } }
    end

    def call_named(kind, name, args, keywords)
      *path, last = name.split(/\.|::/)
      owner = path.inject(Object) { |outer, inner| constant(outer, inner) }
      return construct(constant(owner, last), args, keywords) if kind == "new"
      return call_method(owner, last, args, keywords) unless path.empty?
      function = method_of(MAIN, last)
      return check_arity(function, args, keywords).call(*args, **keywords) if own?(function)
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

    def construct(type, args, keywords)
      missing([], "other-kind") unless Class === type
      maker = method_of(type, "new")
      missing([], "private") if type.singleton_class.private_method_defined?(:new)
      check_arity(own?(maker) ? maker : type.instance_method(:initialize), args, keywords)
      type.new(*args, **keywords)
    end

    def call_method(receiver, name, args, keywords)
      method = method_of(receiver, name)
      is_public = method && !(method.owner.private_method_defined?(name) || method.owner.protected_method_defined?(name))
      @leading = leading_parameter(check_arity(method, args, keywords), receiver) if is_public
      kernel(:public_send, receiver, name, *args, **keywords)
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

    def check_arity(method, args, keywords)
      kinds = method.parameters.map(&:first)
      least = kinds.count(:req)
      most = least + kinds.count(:opt) unless kinds.include?(:rest)
      named = ->(*wanted) { method.parameters.filter_map { |kind, name| name if wanted.include?(kind) } }
      takes_keywords = !(kinds & %i[key keyreq keyrest]).empty?
      # Where none are declared, keywords arrive as a Hash in a further argument. Only a rest, or a
      # parameter that is not named like one of them, can be meant for that.
      as_hash = !takes_keywords && !keywords.empty? && args.size < (most || args.size + 1) && (keywords.keys & named.(:req, :opt)).empty?
      unknown = keywords.keys - named.(:key, :keyreq) unless as_hash || kinds.include?(:keyrest)
      stack = "#{method.source_location&.join(":")}:in `#{method.name}'"
      if unknown&.any?
        Kernel.throw :casegrade_refusal, { kind: "keyword", name: unknown.first, known: named.(:req, :opt, :key, :keyreq), stack: stack }
      end
      size = args.size + (as_hash ? 1 : 0)
      return method if (named.(:keyreq) - keywords.keys).empty? && size >= least && size <= (most || size)
      Kernel.throw :casegrade_refusal, { kind: "arity", least: least, most: most, keywords: kinds.count(:keyreq), stack: stack }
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

    def kernel(name, receiver, *args, **keywords)
      KERNEL[name].bind(receiver).call(*args, **keywords)
    end

    def describe(error)
      classes = kernel(:class, error).ancestors.grep(Class).take_while { |type| type != Object }
      message = (error.message.to_s[0, MAX_MESSAGE] rescue "")
      { classes: classes.map(&:name).compact, message: message, stack: (error.backtrace || []).first(100).join("\n") }
    end
  end
end

require_relative "call-values"
require_relative "warm-start" if File.exist?("#{CasegradeRunner::FOLDER}/warm-start.rb")
CasegradeRunner.run
