--[[
	How the peers that do not simulate a body see it, in a world with `physics`.

	Its owner samples each assembly 20 times a second. The server passes on the samples of what are
	assemblies there too, and each peer plays them back late. Kinematic joints are not in them.
]]

local Mechanism = require("../Mechanism")
local Ownership = require("../Ownership")

local Onlookers = {}

local PERIOD = 1 / 20 -- seconds between samples
local SERVER_DELAY = 0.07 -- seconds: just enough to have the next sample in hand
local STALE = 0.2 -- seconds after which the last sample no longer holds an assembly

-- Each free assembly, named by the server's copy of its root part. One with no such copy is left out.
function Onlookers.sample(mechanism, samples)
	for _, assembly in mechanism.assemblies do
		local root = assembly.root
		local part = if root.peer.isServer then root else root.origin
		if part and not root.props.Anchored then
			table.insert(samples, {
				part = part,
				cframe = Mechanism.cframe(root),
				velocity = assembly.velocity,
				spin = assembly.spin,
			})
		end
	end
	return samples
end

local function leads(part)
	return part ~= nil
		and part.inWorkspace
		and not part.props.Anchored
		and Mechanism.of(part)
		and part.assembly.root == part
end

-- A new owner starts from the server's view.
function Onlookers.adopt(client, samples)
	for _, sample in samples do
		local part = client.replicas[sample.part]
		if leads(part) then
			Mechanism.place(part, sample.cframe)
			Mechanism.setMotion(part, sample.velocity, sample.spin)
		end
	end
end

local function queue(peer, samples, due)
	for _, sample in samples do
		local part = if peer.isServer then sample.part else peer.replicas[sample.part]
		if part then
			local trail = peer.trails[part] or {}
			while trail[1] and trail[#trail].due >= due do -- from an owner who was further away
				table.remove(trail)
			end
			table.insert(trail, { due = due, sample = sample })
			peer.trails[part] = trail
		end
	end
end

-- `time` is when the server could have had the samples.
local function broadcast(world, samples, time, owner)
	for _, client in world.clients do
		if client ~= owner then
			client.down:post("state", function()
				queue(client, samples, time + client.latency + world.options.physicsDelay)
			end)
		end
	end
end

local function relay(client, samples, time)
	local accepted = {}
	for _, sample in samples do
		if leads(sample.part) and Ownership.resolve(sample.part.mechanism) == client then
			table.insert(accepted, sample)
		end
	end
	queue(client.world.server, accepted, time + SERVER_DELAY)
	broadcast(client.world, accepted, time, client)
end

-- At the end of a frame.
function Onlookers.send(peer)
	local world, now, samples = peer.world, peer.world.now, {}
	if now < (peer.nextSample or 0) - 1e-6 then
		return
	end
	peer.nextSample = math.max((peer.nextSample or 0) + PERIOD, now + PERIOD / 2)
	for _, mechanism in peer.mechanisms do
		if Ownership.simulates(mechanism) then
			Onlookers.sample(mechanism, samples)
		end
	end
	if samples[1] and peer.isServer then
		broadcast(world, samples, now)
	elseif samples[1] then
		peer.up:post("state", function()
			relay(peer, samples, now + peer.latency)
		end)
	end
end

-- In the physics step. An assembly with no sample that is due hangs where it is.
function Onlookers.show(peer)
	local now = peer.world.now
	for part, trail in peer.trails do
		while trail[2] and trail[2].due <= now do
			table.remove(trail, 1)
		end
		local from, to = trail[1], trail[2] or trail[1]
		if now - to.due > STALE or not part.inWorkspace or Ownership.isMine(part) then
			peer.trails[part] = nil
		elseif from.due <= now and leads(part) and not Ownership.hasUnsentTeleport(part) then
			local share = if to == from then 0 else (now - from.due) / (to.due - from.due)
			local a, b = from.sample, to.sample
			Mechanism.place(part, a.cframe:Lerp(b.cframe, share))
			Mechanism.setMotion(
				part,
				a.velocity + (b.velocity - a.velocity) * share,
				a.spin + (b.spin - a.spin) * share
			)
		end
	end
end

return Onlookers
