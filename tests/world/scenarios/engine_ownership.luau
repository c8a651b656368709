-- Network ownership in the mock engine, against Studio recordings.

local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3

local cases = {}

cases["the server takes a dead player's character, and a dead NPC keeps its chosen owner"] = function()
	local world = World.new()
	local client, npc =
		world:join({ latency = 0.05 }), world:spawn({ position = Vector3.xAxis * 9 })
	local playerRoot = client.character.PrimaryPart
	npc.PrimaryPart:SetNetworkOwner(client.player)
	world:settle()
	for _, character in { client.character, npc } do
		character.Humanoid.BreakJointsOnDeath, character.Humanoid.Health = false, 0
	end
	world:step(0.5)
	expect.equal(playerRoot:GetNetworkOwner(), nil)
	expect.equal(npc.PrimaryPart:GetNetworkOwner(), client.player)
	playerRoot:SetNetworkOwner(client.player)
	world:step(0.5)
	expect.equal(playerRoot:GetNetworkOwner(), client.player)
end

cases["a server's write of CFrame or velocity takes an automatically owned part for 3 s"] = function()
	local values = {
		CFrame = CFrame.new(6, 0.5, 0),
		AssemblyLinearVelocity = Vector3.xAxis,
		AssemblyAngularVelocity = Vector3.yAxis,
	}
	for property, value in values do
		local world = World.new({ autoOwnerRange = 30 })
		local client = world:join()
		local part = world:block(CFrame.new(5, 0.5, 0), Vector3.one, { Anchored = false })
		world:settle()
		expect.equal(part:GetNetworkOwner(), client.player)
		local unchangedValue = part[property]
		part[property] = unchangedValue
		expect.equal(part:GetNetworkOwner(), client.player, "a write of the same value")
		part[property] = value
		expect.equal({ part:GetNetworkOwner(), part:GetNetworkOwnershipAuto() }, { nil, true })
		world:step(2.9)
		part[property] += Vector3.xAxis
		expect.equal(part:GetNetworkOwner(), nil)
		world:step(0.2)
		expect.equal(part:GetNetworkOwner(), client.player, "a second write does not extend it")

		part[property] += Vector3.xAxis
		part:SetNetworkOwner(client.player)
		part[property] += Vector3.xAxis
		part:SetNetworkOwnershipAuto()
		expect.equal(part:GetNetworkOwner(), client.player, "SetNetworkOwner ends it")
	end
end

cases["welded parts keep a chosen owner only if both had it, and keep it when they split"] = function()
	local world = World.new()
	local player = world:join({ character = false }).player
	local function getOwnerName(part)
		return if part:GetNetworkOwnershipAuto()
			then "automatic"
			else tostring(part:GetNetworkOwner())
	end
	for _, row in
		{
			{ first = "Player1", second = "Player1", expected = "Player1" },
			{ first = "nil", second = "nil", expected = "nil" },
			{ first = "Player1", second = "nil", expected = "automatic" },
			{ first = "nil", second = "automatic", expected = "automatic" },
			{ first = "automatic", second = "Player1", expected = "automatic" },
		}
	do
		local parts = {}
		for index, ownerName in { row.first, row.second } do
			parts[index] = world:block(CFrame.identity, Vector3.one * index, { Anchored = false })
			if ownerName ~= "automatic" then
				parts[index]:SetNetworkOwner(if ownerName == "nil" then nil else player)
			end
			expect.equal(getOwnerName(parts[index]), ownerName)
		end
		local weld = world.server.Instance.new("Weld", parts[1])
		weld.Part0, weld.Part1 = parts[1], parts[2]
		expect.equal(getOwnerName(parts[1]), row.expected, "welded")
		weld:Destroy()
		expect.equal(
			{ getOwnerName(parts[1]), getOwnerName(parts[2]) },
			{ row.expected, row.expected }
		)
	end
end

cases["anchoring drops the chosen owner of a lone assembly, but not of a jointed mechanism"] = function()
	for _, isLimp in { false, true } do
		local world = World.new()
		local npc = world:spawn({ rig = "R15" })
		local root = npc.PrimaryPart
		npc.LeftHand.LeftWrist.IsKinematic = not isLimp
		root:SetNetworkOwner(nil)
		root.Anchored = true
		root.Anchored = false
		expect.equal(root:GetNetworkOwnershipAuto(), not isLimp)
	end
end

cases["the server teleports a player at any point of the frame, and the player stays its owner"] = function()
	for _, physics in { false, true } do
		for _, eventName in { "none", "PreSimulation", "Heartbeat" } do
			local world = World.new({ physics = physics })
			local client = world:join({ latency = 0.075 })
			local character = client.character
			client:walk(if eventName == "none" then nil else Vector3.zAxis)
			world:step(1)
			local function teleport()
				character:PivotTo(CFrame.new(200, 3, 0))
			end
			if eventName == "none" then
				teleport()
			else
				world.server.game:GetService("RunService")[eventName]:Once(teleport)
			end
			world:step(1)
			for _, peer in { world.server, client } do
				local label = `X on {peer.name}, physics = {physics}, event = {eventName}`
				expect.near(peer:find(character):GetPivot().X, 200, 1, label)
			end
			expect.equal(character.PrimaryPart:GetNetworkOwner(), client.player)
		end
	end
end

return cases
