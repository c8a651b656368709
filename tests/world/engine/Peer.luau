-- The server or one client: its frame, and the controls that a test has over it.

local Animators = require("./Animators")
local Audit = require("./Audit")
local Authority = require("./Authority")
local Controllers = require("./Controllers")
local Datatypes = require("./Datatypes")
local FixedSteps = require("./FixedSteps")
local Humanoids = require("./Humanoids")
local Input = require("./Input")
local Link = require("./Link")
local Motion = require("./Motion")
local Node = require("./Node")
local Proxy = require("./Proxy")
local Remotes = require("./Remotes")
local Replication = require("./Replication")
local Scheduler = require("./Scheduler")
local Scripts = require("./Scripts")
local Services = require("./Services")
local StateMachine = require("./StateMachine")
local Stock = require("./Stock")

local Peer = {}
Peer.__index = Peer

local COLLECTIONS = string.split(
	"output warnings audits services created deferred sleeping unstarted modules moduleLocals "
		.. "bindings teleportedParts changes backlog known replicas awaiting streamedOut "
		.. "mechanisms scenery unbuilt posed humanoids scenes touching trails tallies",
	" "
)

function Peer.new(world, name, options)
	local peer = setmetatable({
		world = world,
		name = name,
		isServer = world.server == nil,
		fps = options.fps or 60,
		latency = options.latency or 0,
		jitter = options.jitter or 0,
		skew = options.skew or 0,
		clockError = options.clockError or 0,
		lastFrame = world.now,
		connections = 0,
	}, Peer)
	for _, collection in COLLECTIONS do
		peer[collection] = {}
	end
	peer.nextFrame = world.now + 1 / peer.fps
	if not peer.isServer then
		peer.up, peer.down = Link.new(peer), Link.new(peer)
	end
	Services.install(peer)
	peer.globals = Scripts.globals(peer)
	peer.game, peer.workspace, peer.Instance =
		peer.globals.game, peer.globals.workspace, peer.globals.Instance
	return peer
end

local function stage(peer, event, ...)
	Node.fire(peer.services.RunService, event, ...)
	Scheduler.flush(peer)
end

-- Roblox's default controls, which overwrite Move on every frame.
local function readControls(client)
	local character = client.localPlayer.props.Character
	local humanoid = character and Node.childOfClass(character, "Humanoid")
	if humanoid then
		Node.set(humanoid, "walk", client.heldKey or Datatypes.Vector3.zero)
		if Authority.isOn(client) then
			Authority.sendInput(client, humanoid.props.walk)
		end
	end
end

-- Between PreSimulation and PostSimulation. With fixed simulation, a frame may have no step.
local function simulateFrame(peer, deltaTime)
	local isFixed = FixedSteps.isFixedSimulation(peer)
	local firstStep, lastStep = FixedSteps.advanceClock(peer, deltaTime)
	for step = firstStep, lastStep do
		FixedSteps.callBindings(peer, "BindToAnimation", step)
		if isFixed then
			Animators.writePoses(peer)
		end
		FixedSteps.callBindings(peer, "BindToSimulation", step)
		if Authority.isOn(peer) then
			if not peer.isServer then
				Authority.rollBack(peer)
			end
			Animators.writePoses(peer)
		end
		if isFixed then
			Motion.step(peer, FixedSteps.STEP_DURATION)
		end
	end
	if not isFixed then
		Motion.step(peer, deltaTime)
	end
end

-- Runs one frame now. Straight after another, it is a frame of 0 s.
function Peer:frame()
	local now = self.world.now
	local dt = now - self.lastFrame
	self.lastFrame, self.nextFrame = now, now + 1 / self.fps
	local clients = if self.isServer then self.world.clients else { self }

	Scheduler.flush(self)
	Remotes.deliver(self)
	for _, client in clients do
		(if self.isServer then client.up else client.down):receive(self)
	end
	Scripts.start(self)
	if not self.isServer then
		readControls(self)
		stage(self, "RenderStepped", dt)
		stage(self, "PreRender", dt)
	end
	stage(self, "PreAnimation", dt)
	for _, humanoid in if dt > 0 then table.clone(self.humanoids) else {} do
		StateMachine.stepHumanoid(humanoid, dt)
	end
	Scheduler.flush(self)
	if not FixedSteps.isFixedSimulation(self) then
		Animators.writePoses(self)
	end
	Controllers.beforeScripts(self)
	stage(self, "Stepped", self.globals.time(), dt)
	stage(self, "PreSimulation", dt)
	simulateFrame(self, dt)
	Scheduler.flush(self)
	stage(self, "PostSimulation", dt)
	Scheduler.wake(self)
	stage(self, "Heartbeat", dt)
	Replication.send(self)
	for _, client in clients do
		(if self.isServer then client.down else client.up):send()
	end
end

-- Makes the present frame last `seconds`. With math.huge, the peer stalls until the next hitch(0).
function Peer:hitch(seconds)
	self.nextFrame = math.max(self.lastFrame + seconds, self.world.now)
end

-- Starts source or a function as a script thread, and returns when it first yields.
function Peer:start(work, ...)
	Scheduler.spawn(self, if type(work) == "string" then Scripts.snippet(self, work) else work, ...)
	Scheduler.flush(self)
	self.world:check()
end

-- Like start, but runs the world until the thread ends, and returns its results.
function Peer:run(work, ...)
	local results
	local body = if type(work) == "string" then Scripts.snippet(self, work) else work
	self:start(function(...)
		results = table.pack(body(...))
	end, ...)
	self.world:stepUntil(function()
		return results
	end)
	return table.unpack(results, 1, results.n)
end

-- Requires a ModuleScript on this peer: by default, the installed package.
function Peer:require(module)
	module = module or assert(self.world.package, "call world:install() first")
	self.world:stepUntil(function()
		return self:find(module)
	end)
	return self:run(Scripts.require, Proxy.node(self:find(module)))
end

-- Loads the installed package again in a VM of its own, as an Actor or the command bar does.
function Peer:requireInNewVM()
	local vm = { modules = {}, _G = {}, shared = {} }
	return self:run(Scripts.require, Proxy.node(self:find(self.world.package)), vm)
end

-- This peer's copy of any peer's instance, or nil while it has none.
function Peer:find(instance)
	local node = Proxy.node(instance)
	if node.peer == self then
		return instance
	end
	node = if node.peer.isServer then node else node.origin
	local replica = node and self.replicas[node]
	return Proxy.of(if self.isServer then node else replica and replica.present and replica)
end

local function own(peer, instance)
	return Proxy.node(peer:find(instance) or error(`{peer.name} does not have {instance}`, 3))
end

function Peer:throttle(character, throttled)
	local humanoid = Node.childOfClass(own(self, character), "Humanoid")
	Node.set(Node.childOfClass(humanoid, "Animator"), "EvaluationThrottled", throttled)
end

-- The stock Animate's track and the looping sound that this peer plays for a character, by name.
function Peer:playing(character)
	local humanoid = Node.childOfClass(own(self, character), "Humanoid")
	return { track = humanoid.track, sound = Stock.sound(humanoid, Humanoids.rootOf(humanoid)) }
end

function Peer:watch(instance)
	return Audit.watch(self, instance and own(self, instance))
end

function Peer:snapshot(instance)
	return Audit.snapshot(own(self, instance))
end

Peer.census = Audit.census

-- The rest is for clients.

-- Holds a walk key, in world space; nil lets go.
function Peer:walk(direction)
	self.heldKey = direction and direction.Unit
end

-- A live tally of what the server replicates to this client from now on, besides remotes and physics.
function Peer:traffic()
	local tally = { added = 0, removed = 0, properties = 0, named = {} }
	table.insert(self.tallies, tally)
	return tally
end

Peer.press, Peer.tapButton, Peer.pointAt = Input.press, Input.tapButton, Input.pointAt

function Peer:activate(button)
	Node.fire(own(self, button), "Activated")
end

function Peer:streamOut(instance)
	Replication.stream(self, own(self.world.server, instance), false)
end

function Peer:streamIn(instance)
	Replication.stream(self, own(self.world.server, instance), true)
end

-- Returns a list that grows with each message that this client fires at the server.
function Peer:record()
	local messages = {}
	self.intercept = function(message)
		table.insert(messages, message)
	end
	return messages
end

Peer.replay = Remotes.sendToServer

return Peer
