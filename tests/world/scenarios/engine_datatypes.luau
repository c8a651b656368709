-- The datatypes that scripts get in the mock engine, where Studio recordings differ from Lune.

local World = require("../engine/World")
local expect = require("../expect")

local cases = {}

local function evaluate(expression)
	return World.new().server:run(`return {expression}`)
end

local function expectScriptError(message, expression)
	expect.throws(message, evaluate, expression)
end

cases["CFrame:FuzzyEq throws for a tolerance over 0.1, or nil"] = function()
	expect.equal(evaluate("CFrame.identity:FuzzyEq(CFrame.identity, 0.1)"), true)
	expectScriptError("<= 0.1", "CFrame.identity:FuzzyEq(CFrame.identity, 0.25)")
	expectScriptError("<= 0.1", "CFrame.identity:FuzzyEq(CFrame.identity, -1)")
	expectScriptError("number expected, got nil", "CFrame.identity:FuzzyEq(CFrame.identity, nil)")
	expectScriptError("CFrame expected, got Vector3", "CFrame.identity:FuzzyEq(Vector3.zero)")
end

cases["FuzzyEq scales the position tolerance by each coordinate, but not the rotation's"] = function()
	for expression, expected in
		{
			["CFrame.new(500, 0, 0):FuzzyEq(CFrame.new(500.49, 0, 0), 1e-3)"] = true,
			["CFrame.new(500, 0, 0):FuzzyEq(CFrame.new(500.51, 0, 0), 1e-3)"] = false,
			["CFrame.new(500, 0, 0):FuzzyEq(CFrame.new(500, 0.002, 0), 1e-3)"] = false,
			["Vector3.new(500, 0, 0):FuzzyEq(Vector3.new(500.49, 0, 0), 1e-3)"] = true,
			["CFrame.Angles(0.0099, 0, 0):FuzzyEq(CFrame.identity, 0.01)"] = true,
			["CFrame.Angles(0.008, 0.008, 0):FuzzyEq(CFrame.identity, 0.01)"] = false,
			["CFrame.new(0 / 0, 0, 0):FuzzyEq(CFrame.identity)"] = false,
		}
	do
		expect.equal(evaluate(expression), expected, expression)
	end
end

cases["FuzzyEq is redirected for any receiver expression"] = function()
	for _, receiver in
		{
			"not (CFrame.identity * CFrame.identity)",
			"({ CFrame.identity })[1].Rotation",
			"'' .. CFrame.identity\n\t:Inverse()\n\t",
		}
	do
		expectScriptError("<= 0.1", `{receiver}:FuzzyEq(CFrame.identity, 0.25)`)
	end
end

cases["PhysicalProperties.new clamps each argument"] = function()
	local high = evaluate("PhysicalProperties.new(500, 5, 5, 500, 500)")
	expect.equal(
		{ high.Density, high.Friction, high.Elasticity, high.FrictionWeight },
		{ 100, 2, 1, 100 }
	)
	expect.near(evaluate("PhysicalProperties.new(0, -1, -1).Density"), 0.0001, 1e-9)
end

cases["a write outside a property's range is clamped"] = function()
	local Instance = World.new().server.Instance
	for _, row in
		{
			{ "AlignPosition", "Responsiveness", 1000, 200 },
			{ "AlignPosition", "MaxForce", -1, 0 },
			{ "AnimationConstraint", "AngularStrength", -1, 0 },
			{ "BallSocketConstraint", "UpperAngle", -10, 0 },
			{ "BallSocketConstraint", "TwistLowerAngle", -181, -180 },
			{ "Humanoid", "WalkSpeed", -1, 0 },
		}
	do
		local className, property, value, expected = table.unpack(row)
		local instance = Instance.new(className)
		instance[property] = value
		expect.equal(instance[property], expected, `{className}.{property}`)
	end
end

return cases
