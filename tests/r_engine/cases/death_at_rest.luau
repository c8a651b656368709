-- A character that dies standing still falls over.

local Runner = require(game.ReplicatedStorage.TestLib.Runner)

local HEADING_COUNT = 8

local function assertCorpsesLie(Teeter, rig, isKeptOnServer)
	Teeter.Configure({ RagdollOnDeath = true })
	local characters = {}
	for index = 1, HEADING_COUNT do
		local character = Runner.createRig(rig, Vector3.new(index * 12 - 54, 0, -30))
		local heading = CFrame.Angles(0, index * 2 * math.pi / HEADING_COUNT + index % 2 * 0.3, 0)
		character:PivotTo(character:GetPivot() * heading)
		character.Parent = workspace
		Teeter.KeepOnServer(character, isKeptOnServer)
		characters[index] = character
	end
	-- The first die while still awake, and the last after their assemblies have gone to sleep.
	for _, character in characters do
		task.wait(0.35)
		character.Humanoid.Health = 0
	end
	task.wait(3)
	local standing = {}
	for index, character in characters do
		if character.Head.Position.Y > 1.5 then
			table.insert(standing, index)
		end
	end
	Runner.assertEqual(table.concat(standing, " "), "", "corpses that are not lying down")
end

local cases = {}

for _, rig in Runner.RIGS do
	cases[`{rig} NPCs that die at rest fall over on the server`] = function(Teeter)
		assertCorpsesLie(Teeter, rig, true)
	end
	cases[`{rig} NPCs that die at rest near a player fall over`] = function(Teeter)
		assertCorpsesLie(Teeter, rig, false)
	end
end

return Runner.createHarness(cases)
