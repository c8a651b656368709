-- Properties of a game's parts that change what the engine reports to Teeter.

local Runner = require(game.ReplicatedStorage.TestLib.Runner)

local cases = {}

for _, rig in Runner.RIGS do
	cases[`Impacted fires when {rig} lands on a floor with CanTouch off`] = function(Teeter)
		local impacts = {}
		Teeter.Impacted:Connect(function(_, _, speed, other, normal)
			table.insert(impacts, { Speed = speed, Other = other, Normal = normal })
		end)
		workspace.Floor.CanTouch = false
		Teeter.Ragdoll(Runner.spawnRig(rig, Vector3.new(0, 12, -30)))
		task.wait(1.2)
		assert(impacts[1], "Impacted did not fire")
		assert(not impacts[2] or impacts[2].Speed < 30, "Impacted fired twice for the landing")
		Runner.assertEqual(impacts[1].Other, workspace.Floor, "other")
		Runner.assertNear(impacts[1].Normal, Vector3.yAxis, 0.01, "normal")
		Runner.assertNear(impacts[1].Speed, math.sqrt(2 * workspace.Gravity * 12), 10, "speed")
	end
end

cases["a limp rig and its clone keep AcousticAbsorption"] = function(Teeter)
	local character = Runner.spawnRig("R15")
	local properties = PhysicalProperties.new(0.75, 0.5, 0.25, 1, 1, 0.125)
	character.Head.CustomPhysicalProperties = properties
	Teeter.Ragdoll(character)
	task.wait(0.3)
	local limpAbsorption = character.Head.CustomPhysicalProperties.AcousticAbsorption
	local clone = character:Clone()
	clone.Parent = workspace
	task.wait()
	Runner.assertEqual(clone.Head.CustomPhysicalProperties.AcousticAbsorption, 0.125, "the clone")
	Runner.assertEqual(limpAbsorption, 0.125, "the limp rig")
end

return Runner.createHarness(cases)
