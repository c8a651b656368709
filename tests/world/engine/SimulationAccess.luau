-- What a callback of BindToAnimation or BindToSimulation may use. It may read any property.

local SimulationAccess = {}

local function toSet(names)
	local set = {}
	for name in string.gmatch(names, "%S+") do
		set[name] = true
	end
	return set
end

-- The modelled methods that Roblox's reference marks as Simulation Access or as thread safe.
local METHODS = toSet([[
	AdjustSpeed AdjustWeight ApplyImpulse Blockcast CanSetNetworkOwnership ChangeState Clone
	FindFirstAncestor FindFirstAncestorOfClass FindFirstAncestorWhichIsA FindFirstChild
	FindFirstChildOfClass FindFirstChildWhichIsA GetAttribute GetAttributes GetChildren
	GetConnectedParts GetDescendants GetFullName GetJoints GetMass GetNetworkOwner
	GetNetworkOwnershipAuto GetPartBoundsInBox GetPartBoundsInRadius GetPartsInPart GetPivot
	GetPlayerByUserId GetPlayerFromCharacter GetPlayers GetPlayingAnimationTracks GetScale
	GetServerTimeNow GetState GetStateEnabled GetTags GetVelocityAtPosition HasTag IsA IsAncestorOf
	IsClient IsDescendantOf IsServer IsStudio LoadAnimation Move MoveTo PivotTo Play Raycast
	SetAttribute SetNetworkOwner SetNetworkOwnershipAuto SetStateEnabled Spherecast Stop
]])

-- The modelled properties that it marks as Simulation Access, by class.
local PROPERTIES = {
	BasePart = toSet([[
		Anchored AssemblyAngularVelocity AssemblyLinearVelocity CanCollide CanQuery CanTouch CFrame
		CollisionGroup CustomPhysicalProperties Massless Material PivotOffset Position Size
	]]),
	Humanoid = toSet([[
		AutoRotate EvaluateStateMachine HipHeight Jump JumpHeight JumpPower Sit WalkSpeed WalkToPoint
	]]),
	Attachment = toSet("CFrame Position Transform"),
	Motor6D = toSet("Transform"),
	WeldConstraint = toSet("Enabled Part0 Part1"),
	Constraint = toSet("Attachment0 Attachment1 Enabled"),
	AnimationConstraint = toSet([[
		AngularDamping AngularStrength IsKinematic LinearDamping LinearStrength MaxForce MaxTorque
		Transform
	]]),
	BallSocketConstraint = toSet([[
		LimitsEnabled MaxFrictionTorque TwistLimitsEnabled TwistLowerAngle TwistUpperAngle UpperAngle
	]]),
	LinearVelocity = toSet("ForceLimitsEnabled MaxAxesForce MaxForce PlaneVelocity VectorVelocity"),
	AngularVelocity = toSet("AngularVelocity MaxTorque"),
	AlignPosition = toSet("MaxForce MaxVelocity Position Responsiveness RigidityEnabled"),
	AlignOrientation = toSet("CFrame MaxAngularVelocity MaxTorque Responsiveness RigidityEnabled"),
	Workspace = toSet("Gravity"),
	Camera = toSet("CFrame Focus"),
}

local function isWritable(node, key)
	for className, properties in PROPERTIES do
		if node.class.isA[className] and properties[key] then
			return true
		end
	end
	return not node.inGame
end

-- Throws unless a callback may use `key` of `node`. `kind` is "reads", "writes", "calls" or "events".
function SimulationAccess.check(node, kind, key)
	local isAllowed = kind == "reads"
		or (kind == "calls" and METHODS[key])
		or (kind == "writes" and isWritable(node, key))
	if not isAllowed then
		error(
			`{node.class.name}.{key} has no Simulation Access, so a bound callback cannot use it`,
			0
		)
	end
end

return SimulationAccess
