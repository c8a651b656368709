-- A limb that its pose has translated away from its socket returns gradually when the body goes limp.

local Body = require("../Body")
local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local Vector3 = World.Vector3

local LIMB_NAMES = { "Left Arm", "Right Arm", "Left Leg", "Right Leg" }
local MAX_STEP = 0.2 -- studs a frame

local cases = {}

-- Returns, by limb, the position of the limb's socket attachment in the Torso's space.
local function getSocketPositions(character)
	local positions = {}
	for _, name in LIMB_NAMES do
		local attachment = character[name][`Teeter{name}Attachment`]
		positions[name] = character.Torso.CFrame:PointToObjectSpace(attachment.WorldPosition)
	end
	return positions
end

local function computeMaxDistance(first, second)
	local distance = 0
	for name, position in first do
		distance = math.max(distance, (second[name] - position).Magnitude)
	end
	return distance
end

-- Interrupts get-ups at several times. `owner` is the peer that simulates `character`.
local function assertLimbsReturnGradually(world, owner, character)
	local Teeter, copy = world.server.Teeter, owner:find(character)
	local maxSlide, maxStep = 0, 0
	Teeter.Ragdoll(character, { Duration = 0, Velocity = Vector3.zAxis * -10 })
	world:step(2)
	local rest = getSocketPositions(copy)
	for _, delay in { 0.3, 0.6, 0.9 } do
		Teeter.Recover(character)
		world:step(delay)
		Teeter.Ragdoll(character, { Duration = 0 })
		local previous = getSocketPositions(copy)
		for _ = 1, 60 do
			world:step()
			local positions = getSocketPositions(copy)
			if Body.isLoose(copy, "LeftHip") then
				maxSlide = math.max(maxSlide, computeMaxDistance(previous, rest))
				maxStep = math.max(maxStep, computeMaxDistance(previous, positions))
			end
			previous = positions
		end
		expect.near(computeMaxDistance(previous, rest), 0, 0.02)
		world:step(1)
	end
	assert(maxSlide > 0.8, `no limb was translated by more than {maxSlide} studs`)
	assert(maxStep < MAX_STEP, `a limb moved {maxStep} studs in a frame`)
end

cases["an R6 NPC's translated limbs return gradually on the server"] = function()
	local world, Teeter = Game.new({ physics = true, rig = "R6" })
	local npc = world:spawn()
	Teeter.KeepOnServer(npc, true)
	assertLimbsReturnGradually(world, world.server, npc)
end

cases["an R6 player's translated limbs return gradually on their client"] = function()
	local world = Game.new({ physics = true, rig = "R6" })
	local client = Game.join(world, { latency = 0.05 })
	assertLimbsReturnGradually(world, client, client.character)
end

return cases
