-- Compares what Teeter may change on a rig with a reference rig that it never touched.

local Players = game:GetService("Players")

local Checks = require(script.Parent.Checks)
local Runner = require(script.Parent.Runner)

local PROPERTIES = {
	BasePart = { "Anchored", "CanCollide", "CanTouch", "Massless", "CustomPhysicalProperties" },
	Motor6D = { "Enabled" },
	AnimationConstraint = {
		"Enabled",
		"IsKinematic",
		"AngularStrength",
		"AngularDamping",
		"MaxTorque",
	},
	BallSocketConstraint = {
		"Enabled",
		"LimitsEnabled",
		"TwistLimitsEnabled",
		"UpperAngle",
		"TwistLowerAngle",
		"TwistUpperAngle",
		"MaxFrictionTorque",
	},
	Constraint = { "Enabled" },
	NoCollisionConstraint = { "Enabled" },
	Humanoid = { "AutoRotate", "BreakJointsOnDeath", "RequiresNeck", "WalkSpeed", "HipHeight" },
}
local HUMANOID_STATES = { "Climbing", "FallingDown", "Jumping", "Physics", "Ragdoll", "Seated" }

-- A Motor6D rig keeps the sockets that Teeter gives it, disabled.
local function isRetainedSocket(instance)
	return string.find(instance.Name, "^Teeter") ~= nil
		and (instance:IsA("Constraint") or instance:IsA("NoCollisionConstraint"))
		and not instance.Enabled
end

local function takeSnapshot(character)
	local values = { IsPosed = Checks.getMaxJointAngle(character) > 0.1 }
	for _, instance in character:GetDescendants() do
		local path = string.sub(instance:GetFullName(), #character:GetFullName() + 2)
		for className, properties in PROPERTIES do
			if instance:IsA(className) and not isRetainedSocket(instance) then
				for _, property in properties do
					values[`{path}.{property}`] = instance[property]
				end
			end
		end
	end
	for _, name in HUMANOID_STATES do
		values[`state {name}`] = character.Humanoid:GetStateEnabled(Enum.HumanoidStateType[name])
	end
	for label, instance in { model = character, Humanoid = character.Humanoid } do
		for name, value in instance:GetAttributes() do
			values[`{label} attribute {name}`] = value
		end
		for _, tag in instance:GetTags() do
			values[`{label} tag {tag}`] = true
		end
	end
	return values
end

local function describeDifferences(character, reference)
	local actual, expected, differences = takeSnapshot(character), takeSnapshot(reference), {}
	for key, value in expected do
		if actual[key] ~= value then
			table.insert(differences, `{key} is {actual[key]}, not {value}`)
		end
	end
	for key, value in actual do
		if expected[key] == nil then
			table.insert(differences, `{key} is {value}, not nil`)
		end
	end
	table.sort(differences)
	return table.concat(differences, "; ")
end
local describeDifferencesOnClient = Runner.defineClientFunction(describeDifferences)

local Snapshots = {}

-- Server.
function Snapshots.assertEqualOnAllPeers(character, reference)
	local differences = describeDifferences(character, reference)
	assert(differences == "", `{character} on the server: {differences}`)
	for _, player in Players:GetPlayers() do
		differences = describeDifferencesOnClient(player, character, reference)
		assert(differences == "", `{character} on {player}: {differences}`)
	end
end

return Snapshots
