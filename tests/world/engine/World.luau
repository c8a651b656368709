-- A stand-in for a running Roblox game: one server, its clients and the clock. See README.md.

local process = require("@lune/process")

local Audit = require("./Audit")
local Datatypes = require("./Datatypes")
local Files = require("./Files")
local Humanoids = require("./Humanoids")
local Mechanism = require("./Mechanism")
local Node = require("./Node")
local Ownership = require("./Ownership")
local Peer = require("./Peer")
local Proxy = require("./Proxy")
local Queries = require("./Queries")
local Replication = require("./Replication")
local Rigs = require("./Rigs")
local Scheduler = require("./Scheduler")
local Tracks = require("./Tracks")

require("./PropertyRanges")
require("./Shortcuts")

local CFrame, Vector3 = Datatypes.CFrame, Datatypes.Vector3

local World = {
	CFrame = CFrame,
	Enum = Datatypes.Enum,
	Vector2 = Datatypes.Vector2,
	Vector3 = Vector3,
	random = Datatypes.random,
	diff = Audit.diff,
}
World.__index = World

local DEFAULTS = {
	seed = 1,
	rig = process.env.TEETER_WORLD_RIG or "R15",
	authority = "Owner",
	fixedSimulation = false,
	fps = 60,
	signals = "Deferred",
	newestFirst = false,
	instantStates = false,
	floor = true,
	place = false,
	studio = false,
	autoOwnerRange = 0,
	inspect = false,
	native = false,
	physics = false,
	physicsDelay = 0.2,
	stockAnimate = false,
	braking = false,
	airBraking = 143,
}

function World.new(overrides)
	local options = table.clone(DEFAULTS)
	options.stockAnimate = overrides ~= nil and overrides.physics == true
	for key, value in overrides or {} do
		assert(DEFAULTS[key] ~= nil, `a world has no option "{key}"`)
		options[key] = value
	end
	assert(options.signals == "Deferred" or options.signals == "Immediate", "unknown signal mode")
	assert(
		options.authority == "Owner"
			or (options.authority == "Server" and options.signals == "Deferred"),
		'authority is "Owner", or "Server" with deferred signals'
	)
	local world = setmetatable({
		options = options,
		thread = coroutine.running(),
		now = 0,
		random = Datatypes.random(options.seed),
		network = Datatypes.random(-options.seed - 1),
		clients = {},
		joined = 0,
		dealt = 0, -- how many rigs "Mixed" has chosen
		errors = {},
		expectedErrors = {},
		waters = {},
		groups = { Default = {} },
		edits = 0, -- how often something has changed that the solver builds in
	}, World)
	world.server = Peer.new(world, "Server", options)
	if options.place then
		Files.place(world.server, options.place)
	elseif options.floor then
		world.floor =
			world:block(CFrame.new(0, -2, 0), Vector3.new(2048, 4, 2048), { Name = "Floor" })
	end
	if World.latest then
		World.latest:check()
	end
	World.latest = world -- the runner checks it when the case ends
	return world
end

local function onServer(world, instance)
	return Proxy.node(world.server:find(instance))
end

-- Time and errors

-- Throws the first error of a script thread that no test expected.
function World:check()
	while self.errors[1] do
		local message, expected = table.remove(self.errors, 1), false
		for text, seen in self.expectedErrors do
			if string.find(message, text, 1, true) then
				table.insert(seen, message)
				expected = true
			end
		end
		if not expected then
			error(`a script failed at {string.format("%.3f", self.now)} s: {message}`, 0)
		end
	end
end

-- Allows script errors that contain `text`, and returns a list that grows with them.
function World:expectErrors(text)
	self.expectedErrors[text] = {}
	return self.expectedErrors[text]
end

-- Runs every frame of every peer that falls in the next `seconds`: by default, one server frame.
function World:step(seconds)
	local finish = self.now + (seconds or 1 / self.server.fps)
	while true do
		local due = self.server
		for _, client in self.clients do
			due = if client.nextFrame < due.nextFrame - 1e-9 then client else due
		end
		if due.nextFrame > finish + 1e-9 then
			break
		end
		self.now = math.max(self.now, due.nextFrame)
		due:frame()
		if World.afterFrame then
			World.afterFrame(due)
		end
		self:check()
	end
	self.now = math.max(self.now, finish)
end

-- Steps until `condition` holds, and returns the seconds that it took.
function World:stepUntil(condition, timeout)
	local start, limit = self.now, timeout or 30
	while not condition() do
		if self.now - start > limit then
			error(`still waiting after {limit} s`, 2)
		end
		self:step()
	end
	return self.now - start
end

-- Steps for long enough that what has been done so far reaches every peer.
function World:settle()
	local longest = 0
	for _, client in self.clients do
		local trip = client.latency + client.jitter + math.abs(client.skew) + 1 / client.fps
		longest = math.max(longest, trip)
	end
	self:step(2 * (longest + 1 / self.server.fps))
end

-- Code

-- Puts a model file or Rojo project at ReplicatedStorage.Packages[alias], without requiring it.
function World:install(alias, path)
	local storage = self.server.services.ReplicatedStorage
	local packages = Node.child(storage, "Packages")
		or Node.new(self.server, "Folder", { Name = "Packages" }, storage)
	local package = Files.model(self.server, path or "default.project.json")
	Node.set(package, "Name", alias or "Teeter")
	Node.setParent(package, packages)
	self.package = Proxy.of(package)
	return self.package
end

function World:script(className, name, source, parent)
	local props = { Name = name, Source = source }
	return Proxy.of(Node.new(self.server, className, props, onServer(self, parent)))
end

-- Players and characters

local function copyStarters(folder, destination)
	for _, child in folder and folder.children or {} do
		Node.setParent(Node.copy(child, destination.peer), destination)
	end
end

function World:join(options)
	options = options or {}
	self.joined += 1
	local client = Peer.new(self, options.name or `Player{self.joined}`, options)
	local identity = { Name = client.name, DisplayName = client.name }
	identity.UserId = options.userId or self.joined
	client.playerNode = Node.new(self.server, "Player", identity)
	client.playerNode.client, client.player = client, Proxy.of(client.playerNode)
	Replication.send(self.server)
	table.insert(self.clients, client)
	Node.setParent(client.playerNode, self.server.services.Players)
	Replication.load(client)

	local player, services = client.replicas[client.playerNode], client.services
	client.localPlayer = player
	local starters = Node.child(services.StarterPlayer, "StarterPlayerScripts")
	copyStarters(starters, Node.new(client, "PlayerScripts", nil, player))
	copyStarters(services.StarterGui, Node.new(client, "PlayerGui", nil, player))
	Scheduler.flush(self.server)
	if options.character ~= false then
		self:respawn(client, options)
	end
	return client
end

local function removeCharacter(client)
	local character = client.playerNode.props.Character
	if character then
		Node.set(client.playerNode, "Character", nil)
		Node.setParent(character, nil) -- by default, Roblox does not destroy it
	end
	client.character = nil
end

function World:respawn(client, options)
	removeCharacter(client)
	local character = Rigs.build(self.server, options or {})
	Node.set(character, "Name", client.name)
	copyStarters(
		Node.child(self.server.services.StarterPlayer, "StarterCharacterScripts"),
		character
	)
	client.character = Proxy.of(character)
	Node.set(client.playerNode, "Character", character)
	Node.setParent(character, self.server.space)
	return client.character
end

function World:leave(client)
	client.gone = true
	table.remove(self.clients, table.find(self.clients, client))
	Node.fire(self.server.services.Players, "PlayerRemoving", client.player)
	removeCharacter(client)
	Node.setParent(client.playerNode, nil)
end

function World:spawn(options)
	local character = Rigs.build(self.server, options or {})
	Node.setParent(character, self.server.space)
	return Proxy.of(character)
end

function World:attach(limb, className, name)
	return Proxy.of(Rigs.attach(onServer(self, limb), className, name or className))
end

function World:replaceLimb(limb)
	return Proxy.of(Rigs.replace(onServer(self, limb)))
end

-- `pose` maps joint names to Transforms, or is a function of the time that gives such a map.
function World:animate(character, pose)
	Tracks.playPose(Node.childOfClass(onServer(self, character), "Humanoid"), pose)
end

-- The peer that simulates a character or a part.
function World:owner(instance)
	local node = onServer(self, instance)
	return Ownership.resolve(Mechanism.of(node.props.PrimaryPart or node)) or self.server
end

-- Puts a Humanoid in a state on its owner, whatever it was in. Climbing and Swimming then last.
function World:force(character, state)
	local model = Proxy.node(self:owner(character):find(character))
	local humanoid, root = Node.childOfClass(model, "Humanoid"), model.props.PrimaryPart
	if state == "Freefall" and humanoid.floor then
		Mechanism.place(root, Mechanism.cframe(root) + Vector3.new(0, 20, 0))
	end
	Humanoids.enter(humanoid, Datatypes.Enum.HumanoidStateType[state].Name)
	humanoid.forced = state == "Climbing" or state == "Swimming" or state == "Seated"
end

function World:seat(character, seatPart)
	local model, seat = onServer(self, character), onServer(self, seatPart)
	local humanoid, root = Node.childOfClass(model, "Humanoid"), model.props.PrimaryPart
	local above = CFrame.new(0, seat.props.Size.Y / 2 + root.props.Size.Y * 0.75, 0)
	Mechanism.place(root, Mechanism.cframe(seat) * above)
	Node.mark(root, "teleport")
	Node.new(
		self.server,
		"Weld",
		{ Name = "SeatWeld", Part0 = seat, Part1 = root, C0 = above },
		seat
	)
	Node.set(humanoid, "Sit", true)
	Node.set(humanoid, "SeatPart", seat)
	Node.set(seat, "Occupant", humanoid)
end

-- Scenery and scripted physics

-- An anchored Part, or another class if `props.ClassName` says so.
function World:block(cframe, size, props)
	local part = Proxy.of(Node.new(self.server, props and props.ClassName or "Part"))
	part.Anchored, part.CFrame, part.Size = true, cframe, size
	for key, value in props or {} do
		if key ~= "ClassName" then
			part[key] = value
		end
	end
	part.Parent = self.server.workspace
	return part
end

function World:water(cframe, size)
	table.insert(self.waters, Queries.box(cframe, size))
end

local function everywhere(world, instance, act)
	for _, peer in { world.server, table.unpack(world.clients) } do
		if peer:find(instance) then
			act(Proxy.node(peer:find(instance)), peer)
		end
	end
end

-- Fires Touched on both parts, on every peer that has them.
function World:touch(a, b)
	everywhere(self, a, function(node, peer)
		local other = peer:find(b) and Proxy.node(peer:find(b))
		if other and node.props.CanTouch and other.props.CanTouch then
			Node.fire(node, "Touched", other.proxy)
			Node.fire(other, "Touched", node.proxy)
		end
	end)
end

-- Fires one of the server's events that a player's input would: a Tool's or a ProximityPrompt's.
function World:fire(instance, event, ...)
	Node.fire(onServer(self, instance), event, ...)
end

-- Makes a part report this AssemblyLinearVelocity on every peer, without moving; nil ends it.
function World:scriptVelocity(part, velocity)
	everywhere(self, part, function(node)
		node.scriptedVelocity = velocity
	end)
end

return World
