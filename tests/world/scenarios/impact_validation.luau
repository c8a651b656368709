-- The server bounds the speed of an impact that a client reports.

local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3

local cases = {}

-- Returns the speed with which Impacted fires on the server for a report of 4,000 studs/s, or 0.
local function reportFalseImpact(world, client, character, otherPart)
	local impacts = Game.collect(world.server.Teeter.Impacted)
	local Protocol = Game.internal(client, "Net/Protocol")
	local Packing = Game.internal(client, "Net/Packing")
	local batch = Protocol.newBatch(false)
	local tick = math.floor(client.workspace:GetServerTimeNow() * 60) % 65536
	local impact = { Tick = tick, Joint = 2, Speed = 4000, NormalX = 0, NormalY = 1, NormalZ = 0 }
	local clientPart = otherPart and client:find(otherPart)
	Protocol.add(batch, Packing.Impacted, client:find(character), impact, clientPart)
	Protocol.send({ batch }, function(...)
		client.game:FindFirstChild("TeeterRemote", true):FireServer(...)
	end)
	world:step(0.1)
	return if impacts[1] then impacts[1][3] else 0, impacts[1] and impacts[1][4]
end

local function createRestingBody(isPlayer)
	local world, Teeter = Game.new()
	local client = Game.join(world, { position = Vector3.new(10, 0, 0) })
	local character = if isPlayer then client.character else world:spawn()
	Teeter.Ragdoll(character, { Duration = 0 })
	world:step(3)
	expect.equal(world:owner(character).name, client.name, "the network owner")
	return world, client, character
end

cases["a report about a resting body fires nothing"] = function()
	for _, isPlayer in { false, true } do
		expect.equal((reportFalseImpact(createRestingBody(isPlayer))), 0)
	end
end

cases["a replicated velocity with no displacement does not raise the bound"] = function()
	local world, client, character = createRestingBody(true)
	world:scriptVelocity(character.HumanoidRootPart, Vector3.new(0, -2500, 0))
	world:step(0.1)
	expect.equal(reportFalseImpact(world, client, character), 0)
end

cases["a distant conveyor does not raise the bound"] = function()
	local world, client, character = createRestingBody(true)
	local properties = { AssemblyLinearVelocity = Vector3.xAxis * 300 }
	local conveyor = world:block(CFrame.new(0, 0, 100), Vector3.new(20, 1, 20), properties)
	world:settle()
	expect.equal(reportFalseImpact(world, client, character, conveyor), 0)
end

cases["a report just after a throw is clamped to the throw's speed"] = function()
	local world, client, character = createRestingBody(true)
	world.server.Teeter.Push(character, Vector3.xAxis * 40)
	local speed = reportFalseImpact(world, client, character)
	assert(speed >= 40 and speed <= 90, `Impacted fired with {speed} studs/s`)
end

cases["a report cannot name a distant part"] = function()
	for distance, isNamed in { [0] = true, [200] = false } do
		local world, client, character = createRestingBody(true)
		local part = world:block(CFrame.new(10, -1, distance), Vector3.one)
		world:settle()
		world.server.Teeter.Push(character, Vector3.xAxis * 40)
		local speed, other = reportFalseImpact(world, client, character, part)
		expect.equal({ speed > 0, other == part }, { true, isNamed }, `at {distance} studs`)
	end
end

cases["the server reports the full speed of a player's fall at 300 ms of ping"] = function()
	for _, height in { 8, 60 } do
		local world, Teeter = Game.new({ physics = true })
		local client = Game.join(world, { latency = 0.15 })
		Teeter.Ragdoll(client.character, { Duration = 0 })
		world:step(3)
		local serverImpacts = Game.collect(Teeter.Impacted)
		local clientImpacts = Game.collect(client.Teeter.Impacted)
		local copy = client:find(client.character)
		copy:PivotTo(copy:GetPivot() + Vector3.yAxis * height)
		world:step(1.5)
		expect.near(clientImpacts[1][3], math.sqrt(2 * 196.2 * height), 10, "on the client")
		expect.near(serverImpacts[1][3], clientImpacts[1][3], 0.1, "on the server")
	end
end

return cases
