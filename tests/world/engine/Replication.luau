--[[
	What crosses the network besides remotes, and streaming.

	`client.known` maps the nodes that the server has sent to the visit in which it sent them;
	`client.replicas` maps them to the client's own, each of which names its `origin`.
	Values are captured at the end of a frame.
]]

local Authority = require("./Authority")
local Humanoids = require("./Humanoids")
local Mechanism = require("./Mechanism")
local Node = require("./Node")
local Onlookers = require("./physics/Onlookers")
local Ownership = require("./Ownership")
local Tracks = require("./Tracks")

local Replication = {}

local SERVER_ONLY = { ServerScriptService = true, ServerStorage = true, Camera = true }
local SIGILS = { property = "", attribute = "@", tag = "#" }

local function isWithheld(client, node)
	return SERVER_ONLY[node.class.name] or client.streamedOut[node]
end

-- Adds one to each of a client's tallies of traffic.
local function count(client, kind, name)
	for _, tally in client.tallies do
		tally[kind] += 1
		if name then
			tally.named[name] = (tally.named[name] or 0) + 1
		end
	end
end

-- A reference to an instance that has not arrived reads nil until it does.
local function setProperty(replica, key, value)
	local client = replica.peer
	if Node.NEVER_REPLICATED[key] then
		return
	elseif replica.awaits then
		replica.awaits[key] = nil
	end
	if type(value) == "table" then
		local target = client.replicas[value]
		if not (target and target.present) then
			replica.awaits = replica.awaits or {}
			replica.awaits[key], client.awaiting[replica], target = value, true, nil
		end
		value = target
	end
	Node.set(replica, key, value)
end

local function resolveReferences(client)
	local awaiting = client.awaiting
	client.awaiting = {}
	for _, replica in Node.keys(awaiting) do
		for key, target in replica.present and table.clone(replica.awaits) or {} do
			setProperty(replica, key, target)
		end
	end
end

-- Captures all of a subtree that the client lacks, parents first.
local function capture(client, node, records)
	if isWithheld(client, node) then
		return records
	end
	local record = { node = node, parent = node.parent }
	if client.known[node] ~= node.visit then
		client.known[node] = node.visit
		if node.class.isA.BasePart and not node.class.isA.Terrain then
			Ownership.resolve(Mechanism.of(node))
			Mechanism.cframe(node)
			record.velocity = node.mechanism.velocity
		end
		record.props, record.attributes = table.clone(node.props), table.clone(node.attributes)
		record.tags, record.owner, record.state = table.clone(node.tags), node.owner, node.state
		record.track = node.track
	end
	table.insert(records, record)
	for _, child in node.children do
		capture(client, child, records)
	end
	return records
end

local function overwrite(replica, old, new, set)
	for key in table.clone(old) do
		set(replica, key, new[key])
	end
	for key, value in new do
		set(replica, key, value)
	end
end

local function fill(replica, record)
	for _, child in table.clone(replica.children) do
		if child.origin and not child.present then
			Node.setParent(child, nil)
		end
	end
	Mechanism.partChanged(replica)
	overwrite(replica, replica.props, record.props, setProperty)
	overwrite(replica, replica.attributes, record.attributes, Node.setAttribute)
	overwrite(replica, replica.tags, record.tags, Node.setTag)
	replica.owner, replica.state, replica.velocity = record.owner, record.state, record.velocity
	replica.enteredAt = replica.peer.world.now
	replica.track = record.track
end

local function restore(client, records)
	local replicas = client.replicas
	for _, record in records do
		local node = record.node
		if record.props and (not replicas[node] or replicas[node].destroyed) then
			replicas[node] = client.services[node.class.name] or Node.new(client, node.class.name)
		end
		replicas[node].origin, replicas[node].present = node, true
	end
	for _, record in records do
		if record.props then
			fill(replicas[record.node], record)
			count(client, "added")
		end
	end
	-- The top is parented last, so that the subtree arrives whole.
	for index = 2, #records + 1 do
		local record = records[index] or records[1]
		if not replicas[record.node].destroyed then
			Node.setParent(replicas[record.node], replicas[record.parent])
		end
	end
	resolveReferences(client)
end

local function withdraw(client, node)
	for _, gone in Node.subtree(node) do
		client.known[gone] = nil
	end
	client.down:post("state", function()
		local replica = client.replicas[node]
		if not replica then
			return
		end
		for _, gone in Node.subtree(replica) do
			if gone.present then
				count(client, "removed")
			end
			gone.present = nil
		end
		Node.setParent(replica, nil)
	end)
end

local function sendParent(client, node)
	if node.inGame and client.known[node.parent] and not isWithheld(client, node) then
		if client.known[node] and client.known[node] ~= node.visit then
			withdraw(client, node) -- it left the game and returned within a frame
		end
		local records = capture(client, node, {})
		client.down:post("state", function()
			restore(client, records)
		end, true)
	elseif client.known[node] then
		withdraw(client, node)
	end
end

-- Each kind of change captures its value now, and returns what applies it to the receiver's node.
local kinds = {}

function kinds.property(node, key)
	local value = node.props[key]
	return function(replica)
		setProperty(replica, key, value)
	end
end

function kinds.attribute(node, name)
	local value = node.attributes[name]
	return function(replica)
		Node.setAttribute(replica, name, value)
	end
end

function kinds.tag(node, tag)
	local present = node.tags[tag]
	return function(replica)
		Node.setTag(replica, tag, present)
	end
end

-- Whether a peer learns where a part is only from its owner's samples.
local function isPlayedBack(part)
	return part.peer.world.options.physics
		and not Ownership.isMine(part)
		and not part.assembly.root.props.Anchored
end

function kinds.teleport(part)
	local cframe = Mechanism.cframe(part)
	return function(other)
		if isPlayedBack(other) then
			return
		end
		Mechanism.place(other, cframe)
		Node.mark(other, "motion") -- its owner answers, after any older packets still on their way
	end
end

function kinds.motion(part)
	local cframe = Mechanism.cframe(part)
	local velocity, spin = part.mechanism.velocity, part.mechanism.spin
	return function(other)
		if
			not (
				Ownership.isMine(other)
				or isPlayedBack(other)
				or Ownership.hasUnsentTeleport(other)
			)
		then
			Mechanism.setMotion(other, velocity, spin)
			Mechanism.place(other, cframe)
		end
	end
end

function kinds.state(humanoid)
	local state = humanoid.state
	return function(other)
		local staysDead = other.state == "Dead" and other.props.Health <= 0
		if not staysDead and not Humanoids.isMine(other) then
			Humanoids.enter(other, state)
		end
	end
end

function kinds.track(humanoid)
	local track, seconds = humanoid.track, humanoid.fade and humanoid.fade.seconds
	return function(other)
		local player = other.peer.localPlayer
		if
			not (player and player.props.Character == other.parent) or Authority.isOn(other.peer)
		then
			Tracks.playStock(other, track, seconds)
		end
	end
end

function kinds.unseat()
	return function(humanoid)
		Node.set(humanoid, "Sit", false)
	end
end

-- A new owner starts from the server's view of the body, and an old one goes back to it.
function kinds.owner(root)
	local owner, humanoid = root.owner, Mechanism.of(root).humanoid
	local move, enter = kinds.motion(root), humanoid and kinds.state(humanoid)
	local samples = root.peer.world.options.physics and Onlookers.sample(root.mechanism, {})
	return function(replica)
		replica.owner = nil
		move(replica)
		if samples and replica.peer == owner then
			Onlookers.adopt(owner, samples)
		end
		if enter and replica.peer.replicas[humanoid] then
			enter(replica.peer.replicas[humanoid])
		end
		replica.owner = owner
	end
end

local function post(client, change, apply)
	client.down:post("state", function()
		if client.replicas[change.node] then
			apply(client.replicas[change.node])
		end
		if SIGILS[change.kind] then
			count(client, "properties", SIGILS[change.kind] .. change.key)
		end
	end)
end

local function sendDown(server, change)
	local node, apply = change.node, nil
	for _, client in server.world.clients do
		if change.kind == "parent" then
			sendParent(client, node)
		elseif client.known[node] then
			apply = apply or kinds[change.kind](node, change.key)
			post(client, change, apply)
		end
	end
end

-- A client's word counts only for a body that it owns, both when it speaks and when it is heard.
local function sendUp(client, change)
	local function body(node)
		return if node.class.isA.Humanoid then Humanoids.rootOf(node) else node
	end
	local origin, mine = change.node.origin, body(change.node)
	if not (origin and mine and (change.kind == "unseat" or Ownership.isMine(mine))) then
		return
	end
	local apply = kinds[change.kind](change.node)
	client.up:post("state", function()
		local part = origin.inWorkspace and body(origin)
		local ownSeat = change.kind == "unseat"
			and origin.parent == client.playerNode.props.Character
		if part and (ownSeat or Ownership.resolve(Mechanism.of(part)) == client) then
			apply(origin)
			Node.mark(origin, change.kind)
		end
	end)
end

function Replication.send(peer)
	Mechanism.refresh(peer)
	for _, change in peer.changes do
		change.node.marked = nil
		if peer.isServer then
			sendDown(peer, change)
		else
			sendUp(peer, change)
		end
	end
	table.clear(peer.changes)
	table.clear(peer.teleportedParts)
	if peer.world.options.physics then
		Onlookers.send(peer)
	end
end

-- Gives a client that has just joined everything, at once.
function Replication.load(client)
	local root = client.world.server.root
	client.known[root], client.replicas[root] = root.visit, client.root
	client.replicas[client.world.server.terrain] = client.terrain
	for _, service in root.children do
		if not isWithheld(client, service) then
			restore(client, capture(client, service, {}))
		end
	end
end

function Replication.stream(client, node, present)
	client.streamedOut[node] = not present or nil
	sendParent(client, node)
end

return Replication
