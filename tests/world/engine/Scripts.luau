--[[
	Runs a peer's scripts and modules.

	A script gets Roblox's globals as locals, declared at the start of its first line. A custom
	environment would do the same, but turns off Luau's fast builtins and so distorts every timing.
]]

local luau = require("@lune/luau")
local roblox = require("@lune/roblox")

local Classes = require("./Classes")
local Datatypes = require("./Datatypes")
local FixedSteps = require("./FixedSteps")
local FuzzyEq = require("./FuzzyEq")
local Instances = require("./Instances")
local Node = require("./Node")
local Proxy = require("./Proxy")
local Queries = require("./Queries")
local Scheduler = require("./Scheduler")
local Services = require("./Services")

local Scripts = {}

local LUNE_TYPES = string.split(
	"BrickColor Color3 ColorSequence ColorSequenceKeypoint Font NumberRange NumberSequence "
		.. "NumberSequenceKeypoint Ray Rect UDim UDim2 Vector2 Vector3",
	" "
)

local function extended(library, members)
	local result = table.clone(library)
	for name, member in members do
		result[name] = member
	end
	return result
end

local function constructor(make, first)
	return {
		new = function(...)
			return make(first, ...)
		end,
	}
end

function Scripts.globals(peer)
	local world = peer.world
	local random = Datatypes.random(world.random:NextInteger(0, 2 ^ 30))
	local startedAt, uptime = world.now, random:NextNumber(1000, 2000)
	local globals = {
		_G = {},
		shared = {},
		game = Proxy.of(peer.root),
		workspace = Proxy.of(peer.space),
		task = Scheduler.library(peer),
		typeof = Datatypes.typeof,
		[FuzzyEq.GLOBAL_NAME] = FuzzyEq.compare,
		CFrame = Datatypes.CFrame,
		Enum = Datatypes.Enum,
		PhysicalProperties = Datatypes.PhysicalProperties,
		Instance = constructor(Instances.create, peer),
		RaycastParams = constructor(Queries.params, "RaycastParams"),
		OverlapParams = constructor(Queries.params, "OverlapParams"),
		Random = constructor(function(_, seed)
			return Datatypes.random(seed or random:NextInteger(0, 2 ^ 30))
		end),
		debug = extended(debug, { profilebegin = function() end, profileend = function() end }),
		math = extended(math, {
			random = function(low, high)
				return if low
					then random:NextInteger(high and low or 1, high or low)
					else random:NextNumber()
			end,
			randomseed = function(seed)
				random = Datatypes.random(seed)
			end,
		}),
		os = extended(os, {
			clock = function()
				return uptime + world.now
			end,
			time = function()
				return math.floor(Services.serverTime(peer))
			end,
		}),
		time = function()
			return if FixedSteps.isFixedSimulation(peer)
				then FixedSteps.getTime(peer)
				else world.now - startedAt
		end,
		version = function()
			return "0.0.0.0"
		end,
		print = function(...)
			Scheduler.log(peer, "output", ...)
		end,
		warn = function(...)
			Scheduler.log(peer, "warnings", ...)
		end,
	}
	for _, name in LUNE_TYPES do
		globals[name] = roblox[name]
	end
	return globals
end

-- Luau cannot look inside closures, so the module hands over its top-level locals as it returns.
local function exposeLocals(source)
	local names = {}
	for declared in string.gmatch("\n" .. source, "\nlocal ([%w_, ]+)") do
		if not string.find(declared, "^function ") then
			table.insert(names, declared)
		end
	end
	local exposure = `exposeLocals(function() return \{ {table.concat(names, ", ")} } end); `
	return (string.gsub(source, "^(.*\n)(return%f[%W])", `%1{exposure}%2`))
end

local compiled = {}

local function compile(source, globals)
	if not compiled[source] then
		local names, redirected = {}, FuzzyEq.redirectCalls(source)
		local isUsed = { script = true }
		for word in string.gmatch(redirected, "[%w_]+") do
			isUsed[word] = true
		end
		isUsed.math = string.find(redirected, "math.random", 1, true) ~= nil
		for name in globals do
			if isUsed[name] then
				table.insert(names, name)
			end
		end
		local text = `local {table.concat(names, ", ")} = ...; {redirected}`
		compiled[source] = { names = names, bytecode = luau.compile(text) }
	end
	return compiled[source]
end

local function resolve(script, path)
	local prefix, rest = string.match(path, "^([^/]+)/?(.*)$")
	local parent = script.parent
	local starts = { ["."] = parent, [".."] = parent and parent.parent, ["@self"] = script }
	local node = if prefix == "@game" then script.peer.root else starts[prefix]
	for name in string.gmatch(rest or "", "[^/]+") do
		node = node and (if name == ".." then node.parent else Node.child(node, name))
	end
	return node or error(`could not resolve require("{path}") from {Node.path(script)}`, 3)
end

-- `vm` is nil for the peer's main VM. Any other has its own `modules`, `_G` and `shared`.
local function run(script, source, vm)
	local peer = script.peer
	local globals = extended(peer.globals, {
		_G = vm and vm._G,
		shared = vm and vm.shared,
		script = Proxy.of(script),
		require = function(target)
			local isPath = type(target) == "string"
			return Scripts.require(
				if isPath then resolve(script, target) else Proxy.node(target, peer),
				vm
			)
		end,
		exposeLocals = function(read)
			table.insert(peer.moduleLocals, { name = script.props.Name, read = read })
		end,
	})
	local chunk, values = compile(source, globals), {}
	for index, name in chunk.names do
		values[index] = globals[name]
	end
	local options =
		{ debugName = "=" .. Node.path(script), codegenEnabled = peer.world.options.native }
	return luau.load(chunk.bytecode, options)(table.unpack(values))
end

-- Lune's own errors, such as one of syntax, are not strings.
local function withTraceback(problem)
	return debug.traceback(tostring(problem), 2)
end

function Scripts.require(module, vm)
	local peer, thread = module.peer, coroutine.running()
	assert(module.class.isA.ModuleScript, "Attempted to call require with invalid argument(s).")
	local modules = (vm or peer).modules
	local entry = modules[module]
	if not entry then
		entry = { loader = thread }
		modules[module] = entry
		local source = module.props.Source
		source = if peer.world.options.inspect then exposeLocals(source) else source
		local results = table.pack(xpcall(run, withTraceback, module, source, vm))
		entry.loader, entry.value = nil, results[2]
		if not results[1] then
			entry.problem = results[2]
		elseif results.n ~= 2 then
			entry.problem = `{Node.path(module)}: Module code did not return exactly one value`
		end
	end
	assert(entry.loader ~= thread, "Requested module was required recursively")
	while entry.loader do
		Scheduler.wait(peer)
	end
	return if entry.problem then error(entry.problem, 0) else entry.value
end

-- Source as a function of its own Script, which sits outside the DataModel.
function Scripts.snippet(peer, source)
	return run(Node.new(peer, "Script", { Name = "snippet" }), `return function(...) {source}\nend`)
end

local function shouldRun(script)
	local peer, services = script.peer, script.peer.services
	if script.class.isA.LocalScript then
		local player = peer.localPlayer
		return player ~= nil
			and (
				Node.within(script, player)
				or Node.within(script, services.ReplicatedFirst)
				or Node.within(script, player.props.Character)
			)
	end
	local context = script.props.RunContext.Name
	if context == "Legacy" then
		return peer.isServer
			and (script.inWorkspace or Node.within(script, services.ServerScriptService))
	end
	return context == (if peer.isServer then "Server" else "Client")
end

-- Starts the scripts that have arrived where they can run.
function Scripts.start(peer)
	while peer.unstarted[1] do
		local script = table.remove(peer.unstarted, 1)
		if
			script.inGame
			and not script.started
			and not script.props.Disabled
			and shouldRun(script)
		then
			script.started = true
			Scheduler.spawn(peer, run, script, script.props.Source)
		end
	end
end

local function offer(script)
	if script.inGame then
		table.insert(script.peer.unstarted, script)
	end
end

Classes.define("BaseScript", {
	defaults = { Disabled = false, RunContext = Datatypes.Enum.RunContext.Legacy },
	changed = { Disabled = offer },
	hooks = { moved = offer },
})

return Scripts
